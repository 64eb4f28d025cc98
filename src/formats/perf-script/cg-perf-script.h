/* The text that "perf script" prints. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_perf_script_recognise (const char *head, gsize length);
gboolean cg_perf_script_read (const CgReading *reading, GError **error);
