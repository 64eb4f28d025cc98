/* perf.data, through the installed perf. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_perf_data_recognise (const char *head, gsize length);
gboolean cg_perf_data_read (const CgReading *reading, GError **error);
