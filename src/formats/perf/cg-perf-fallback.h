/* Reads what only perf can decode, such as Intel PT, from the output of "perf script". */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_perf_read_through_perf (const CgReading *reading, const char *path, GError **error);
