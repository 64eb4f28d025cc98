/* The limits on a perf recording, which docs/perf.md lists. Those of every profile hold too. */
#pragma once

#include <glib.h>

/* A deeper stack counts as broken there. A copy of a stack cannot hold more return addresses. */
#define CG_PERF_MAX_FRAMES 8192
/* How many forks back a process is searched for the mappings that it inherited. */
#define CG_PERF_MAX_FORKS 1000

typedef enum
{
  CG_PERF_LIMIT_SAMPLES,
  CG_PERF_LIMIT_RECORDS,
  CG_PERF_LIMIT_OBJECTS,
  CG_PERF_LIMIT_HEADER_BYTES,
  CG_PERF_LIMIT_COMPRESSION,
} CgPerfLimit;

/* Fails with CG_ERROR_LIMIT, in words that name the limit, if @amount is past it. */
gboolean cg_perf_limit_check (CgPerfLimit limit, guint64 amount, GError **error);
