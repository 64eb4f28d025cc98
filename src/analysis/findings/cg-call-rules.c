/* Something cheap that is called very often, and a cycle that dominates. */
#include "analysis/findings/cg-inquiry.h"

#define LEAST_CALLS 10000
/* A cheap call takes no more than this. */
#define MOST_SECONDS_PER_CALL 5e-6
#define MOST_COUNT_PER_CALL 500
#define LEAST_CALLER_SHARE 0.4
#define LEAST_CYCLE_SHARE 0.5
#define MAX_JUDGED_MEMBERS 100

static gboolean
is_cheap (const CgFigures *figures, CgId function)
{
  CgEventType *event = cg_figures_get_event_type (figures);
  const double each = (double) figures->inclusive[function] * cg_event_type_get_scale (event)
                      / (double) figures->called[function];

  if (cg_event_type_get_unit (event) == CG_UNIT_SECONDS)
    return each <= MOST_SECONDS_PER_CALL;
  /* With less than one for each call, it counts rare things such as cache misses. */
  return cg_event_type_get_unit (event) == CG_UNIT_COUNT && each >= 1
         && each <= MOST_COUNT_PER_CALL;
}

/* Returns the most frequent call of @function, if it is the user's and makes enough of them. */
static CgId
find_main_call (const CgInquiry *self, CgId function)
{
  const CgCallGraph *graph = self->graph;
  CgCost most = cg_cost_scale (self->figures->called[function], LEAST_CALLER_SHARE);
  CgId found = CG_NONE;

  for (CgId i = graph->first_incoming[function]; i < graph->first_incoming[function + 1]; i++)
    if (self->figures->call_counts[graph->incoming[i]] > most)
      {
        found = graph->incoming[i];
        most = self->figures->call_counts[found];
      }
  return found != CG_NONE && cg_ownership_is_mine (self->ownership, graph->callers[found])
                 && !cg_ownership_is_unnamed (self->ownership, graph->callers[found])
             ? found
             : CG_NONE;
}

static void
find_frequent_call (CgInquiry *self)
{
  const CgFigures *figures = self->figures;
  CgCost largest = cg_cost_scale (figures->total, CG_LEAST_SHARE);
  CgId found = CG_NONE;
  CgFinding *finding;

  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (figures->inclusive[function] > largest && figures->called[function] >= LEAST_CALLS
        && self->graph->cycle_of[function] == CG_NONE && is_cheap (figures, function)
        && cg_inquiry_can_name (self, function) && find_main_call (self, function) != CG_NONE)
      {
        largest = figures->inclusive[function];
        found = find_main_call (self, function);
      }
  if (found == CG_NONE)
    return;
  finding = cg_inquiry_add (self, CG_FINDING_FREQUENT_CALL, self->graph->callees[found],
                            cg_figures_get_share (figures, largest));
  finding->cost = largest;
  finding->count = figures->called[finding->function];
  finding->other = self->graph->callers[found];
  finding->other_share = (double) figures->call_counts[found] / (double) finding->count;
}

/* Functions that only meet through a library's, such as std::function, are no recursion. */
static gboolean
is_mostly_mine (const CgInquiry *self, CgId cycle)
{
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (self->graph, &cycle, &n_members);
  const CgId n_judged = MIN (n_members, MAX_JUDGED_MEMBERS);
  CgId n_mine = 0;

  for (CgId i = 0; i < n_judged; i++)
    n_mine += cg_ownership_is_mine (self->ownership, members[i])
              && cg_inquiry_can_name (self, members[i]);
  return n_mine * 4 > n_judged * 3;
}

static void
find_dominant_cycle (CgInquiry *self)
{
  const CgCost *costs = self->figures->inclusive;
  CgCost largest = cg_cost_scale (self->figures->total, LEAST_CYCLE_SHARE);
  CgId found = CG_NONE;
  CgFinding *finding;

  for (CgId cycle = self->graph->n_functions; cycle < cg_call_graph_count_nodes (self->graph);
       cycle++)
    if (costs[cycle] > largest && is_mostly_mine (self, cycle))
      {
        largest = costs[cycle];
        found = cycle;
      }
  if (found == CG_NONE || !cg_inquiry_is_sure (self, cg_figures_get_share (self->figures, largest)))
    return;
  finding = cg_inquiry_add (self, CG_FINDING_CYCLE, CG_NONE,
                            cg_figures_get_share (self->figures, largest));
  finding->other = found;
  finding->cost = largest;
  /* Most of it is usually in what the cycle calls, which other findings name. */
  finding->weight /= 4;
  cg_inquiry_point_at (self, finding, found);
}

void
cg_find_call_patterns (CgInquiry *self)
{
  if (self->charges == NULL)
    return;
  if (cg_profile_has_call_counts (self->graph->profile))
    find_frequent_call (self);
  find_dominant_cycle (self);
}
