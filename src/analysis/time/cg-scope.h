/* Narrows a profile to a stretch of time. Costs that have no time lie in no range. Any thread may
 * call these. */
#pragma once

#include "model/cg-call-graph.h"

/* A range, or all of the run but that range. */
typedef struct
{
  CgRange range;
  gboolean is_rest;
} CgScope;

static inline gboolean
cg_scope_equal (CgScope a, CgScope b)
{
  return cg_range_equal (a.range, b.range) && a.is_rest == b.is_rest;
}

static inline gboolean
cg_scope_is_whole (CgScope self)
{
  return cg_range_is_whole (self.range) && !self.is_rest;
}

/* Fails with CG_ERROR_NOT_FOUND if @range is not the whole run and @profile has no times. */
gboolean cg_range_check (CgRange range, CgProfile *profile, GError **error);
/* The same stretch on the clock of @profile's series. */
CgRange cg_range_to_clock (CgRange range, CgProfile *profile);
/* The part of @range that lies in the run. Its end is past the latest timestamp by 1 at most. */
CgRange cg_range_limit (CgRange range, CgProfile *profile);

/* Returns a view of @profile whose parts hold only the costs in @scope. It shares the contexts, the
 * series and the time axis, so it takes time only for the samples in @scope. */
CgProfile *cg_profile_scope (CgProfile *profile, CgScope scope, GError **error);
/* Whether @graph may be rebound to such a view of its profile: it has times, and its calls all come
 * from stacks. */
gboolean cg_graph_serves_ranges (const CgCallGraph *graph);
/* Returns what would have been recorded in @range alone, to be written to a file: its time 0 is the
 * start of the range. @profile is not filtered. Fails as cg_range_check() does. */
CgProfile *cg_profile_cut (CgProfile *profile, CgRange range, GError **error);
