/* The profiles that are JSON: Trace Event, speedscope, V8 and Firefox. The key that tells them
 * apart may come last, so all their readers listen to one pass over the text. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_json_profile_recognise (const char *head, gsize length);
/* Sets the format. */
gboolean cg_json_profile_read (const CgReading *reading, GError **error);
