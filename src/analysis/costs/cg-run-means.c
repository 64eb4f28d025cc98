/* Means over runs. */
#include "analysis/costs/cg-propagation-private.h"

#include "model/cg-runs.h"

static void
divide (CgCost *costs, gsize n, CgCost n_runs)
{
  for (gsize i = 0; i < n; i++)
    costs[i] = cg_cost_divide (costs[i], n_runs);
}

void
cg_figures_average_runs (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;
  const CgCost n_runs = cg_profile_count_runs (graph->profile, figures->parts);
  const CgId n_nodes = cg_call_graph_count_nodes (graph);

  if (n_runs == 1)
    return;
  divide (figures->called, n_nodes, n_runs);
  divide (figures->call_counts, graph->n_calls, n_runs);
  if (!cg_propagation_for (graph->profile, figures->event).adds_up)
    return;
  divide (&figures->total, 1, n_runs);
  divide (figures->self, n_nodes, n_runs);
  divide (figures->inclusive, n_nodes, n_runs);
  divide (figures->call_costs, graph->n_calls, n_runs);
}

/* Most stacks are sampled in few of the runs, and each would round to 0. So what rounding takes
 * from one context goes to the next, and the tree keeps its total. */
void
cg_context_costs_average_runs (CgContextCosts *costs, CgProfile *profile, GBytes *parts)
{
  const CgCost n_runs = cg_profile_count_runs (profile, parts);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  CgCost carried = n_runs / 2;

  if (n_runs == 1 || n_contexts == 0)
    return;
  divide (costs->counts, n_contexts, n_runs);
  if (costs->own[0] == CG_COST_UNKNOWN || costs->inclusive[0] == CG_COST_UNKNOWN)
    {
      divide (costs->inclusive, n_contexts, n_runs);
      return;
    }
  for (CgId context = 0; context < n_contexts; context++)
    {
      carried += costs->own[context] % n_runs;
      costs->inclusive[context] = costs->own[context] =
          costs->own[context] / n_runs + carried / n_runs;
      carried %= n_runs;
    }
  for (CgId context = n_contexts; context-- > 0;)
    if (contexts[context].parent != CG_NONE)
      costs->inclusive[contexts[context].parent] =
          cg_cost_add (costs->inclusive[contexts[context].parent], costs->inclusive[context]);
}
