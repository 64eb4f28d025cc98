/* Reads what Python's cProfile and profile modules write: each function's calls, its own and its
 * inclusive time, and the same for each of its callers. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_pstats_recognise (const char *head, gsize length);
gboolean cg_pstats_read (const CgReading *reading, GError **error);
