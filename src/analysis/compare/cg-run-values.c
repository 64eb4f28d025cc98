#include "analysis/compare/cg-run-values.h"

#include "analysis/costs/cg-propagation.h"

#include <math.h>

static double
to_number (CgCost cost)
{
  return cost != CG_COST_UNKNOWN ? (double) cost : NAN;
}

static double
get_mean (const CgRunValues *self, CgId function, gboolean inclusive)
{
  const CgFigures *side =
      self->side == CG_AFTER ? self->figures : self->figures->comparison->before;

  return to_number (inclusive ? side->inclusive[function] : side->self[function]);
}

/* @sums is scratch space for the functions. */
static void
add_run (CgRunValues *self, gsize run, double *sums)
{
  const CgComparison *comparison = self->figures->comparison;
  const CgComparedSide *side = &comparison->sides[self->side];
  CgCallGraph *graph = side->figures->graph;
  g_autoptr (GBytes) parts = cg_runs_dup_selection (self->runs, run);
  g_autoptr (CgFigures) alone = self->runs->list.length > 1
                                    ? cg_figures_compute (graph, parts, side->figures->event)
                                    : cg_figures_ref (side->figures);
  const double to_common = cg_event_type_get_scale (cg_figures_get_event_type (alone))
                           / cg_event_type_get_scale (cg_figures_get_event_type (self->figures));
  const double factor = comparison->by_share && alone->total > 0
                            ? (double) self->figures->total / (double) alone->total
                            : side->factor;

  self->totals[run] = to_number (alone->total) * to_common;
  for (int inclusive = FALSE; inclusive <= TRUE; inclusive++)
    {
      const CgCost *costs = inclusive ? alone->inclusive : alone->self;

      memset (sums, 0, self->n_functions * sizeof *sums);
      for (CgId function = 0; function < graph->n_functions; function++)
        if ((side->figures->node_flags[function] & CG_NODE_ACTIVE)
            && side->nodes[function] - self->first < self->n_functions)
          sums[side->nodes[function] - self->first] += to_number (costs[function]) * factor;
      for (CgId i = 0; i < self->n_functions; i++)
        self->offsets[inclusive][i * self->runs->list.length + run] =
            (float) (sums[i] - get_mean (self, self->first + i, inclusive));
    }
}

CgRunValues *
cg_run_values_new (const CgFigures *figures, CgSide side, CgId function)
{
  const CgFigures *own = figures->comparison->sides[side].figures;
  CgRunValues *self = g_new (CgRunValues, 1);
  g_autofree double *sums = NULL;
  gsize n_runs;

  *self = (CgRunValues){ figures, side, cg_runs_new (own->graph->profile, own->parts),
                         .first = function != CG_NONE ? function : 0,
                         .n_functions = function != CG_NONE ? 1 : figures->graph->n_functions };
  n_runs = self->runs->list.length;
  sums = g_new (double, (gsize) self->n_functions + 1);
  self->totals = g_new0 (double, n_runs + 1);
  for (int inclusive = FALSE; inclusive <= TRUE; inclusive++)
    self->offsets[inclusive] = g_new (float, self->n_functions *n_runs + 1);
  for (gsize run = 0; run < n_runs; run++)
    add_run (self, run, sums);
  return self;
}

void
cg_run_values_get (const CgRunValues *self, CgId function, gboolean inclusive, double *values)
{
  const gsize n_runs = self->runs->list.length;
  const float *offsets = self->offsets[inclusive != FALSE] + (function - self->first) * n_runs;
  const double mean = get_mean (self, function, inclusive);

  for (gsize run = 0; run < n_runs; run++)
    values[run] = mean + offsets[run];
}

void
cg_run_values_free (CgRunValues *self)
{
  cg_runs_free (self->runs);
  g_free (self->totals);
  g_free (self->offsets[FALSE]);
  g_free (self->offsets[TRUE]);
  g_free (self);
}
