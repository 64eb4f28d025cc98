#include "formats/perf/cg-perf-limits.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

static const struct
{
  guint64 most;
  const char *message;
} limits[] = {
  [CG_PERF_LIMIT_SAMPLES] = { 100000000,
                              N_ ("The recording is past the limit of 100 million samples and "
                                  "context switches") },
  [CG_PERF_LIMIT_RECORDS] = { 10000000, N_ ("The recording is past the limit of 10 million "
                                            "mappings, threads and symbols") },
  [CG_PERF_LIMIT_OBJECTS] = { 200000, N_ ("The recording is past the limit of 200,000 binaries") },
  [CG_PERF_LIMIT_HEADER_BYTES] = { 256 << 20, N_ ("The header of the recording is past the limit "
                                                  "of 256 MiB") },
  [CG_PERF_LIMIT_COMPRESSION] = { 5000, N_ ("The recording unpacks to more than the limit of 5,000 "
                                            "times its size") },
};

gboolean
cg_perf_limit_check (CgPerfLimit limit, guint64 amount, GError **error)
{
  if (amount <= limits[limit].most)
    return TRUE;
  g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT, _ (limits[limit].message));
  return FALSE;
}
