/* pprof's protocol buffer, as Go and many others write it. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_pprof_recognise (const char *head, gsize length);
gboolean cg_pprof_read (const CgReading *reading, GError **error);
