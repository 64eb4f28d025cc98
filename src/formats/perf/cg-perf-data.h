/* The reader of perf.data, in file and pipe mode. cg-perf-recording.h gives its steps. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_perf_data_recognise (const char *head, gsize length);
/* Uses every core. */
gboolean cg_perf_data_read (const CgReading *reading, GError **error);
/* The result is the same for any number of threads. */
gboolean cg_perf_data_read_with_threads (const CgReading *reading, guint n_threads, GError **error);
