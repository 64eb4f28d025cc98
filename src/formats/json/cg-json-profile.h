/* The profiles that are JSON: Trace Event, speedscope and V8. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_json_profile_recognise (const char *head, gsize length);
/* Sets the format. */
gboolean cg_json_profile_read (const CgReading *reading, GError **error);
