/* The text that "perf script" prints, with whatever fields it was asked for. Each thread is a part,
 * and samples keep their times if these are printed. It runs on the loader's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_perf_script_recognise (const char *head, gsize length);
gboolean cg_perf_script_read (const CgReading *reading, GError **error);
