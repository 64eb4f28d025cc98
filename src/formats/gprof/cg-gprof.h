/* Reads the text that gprof prints, in GNU's layout or BSD's. Its call counts are exact and its own
 * times are sampled, but it shares a function's time out among the callers by count. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_gprof_recognise (const char *head, gsize length);
gboolean cg_gprof_read (const CgReading *reading, GError **error);
