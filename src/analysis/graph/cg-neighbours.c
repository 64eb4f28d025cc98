#include "analysis/graph/cg-neighbours.h"

#include "base/cg-sort.h"
#include "model/cg-comparison.h"

static int
compare_changes (gconstpointer a, gconstpointer b, gpointer figures)
{
  return CG_COMPARE (
      cg_cost_weight (cg_pair_get_change (cg_figures_get_call_pair (figures, *(const CgId *) b))),
      cg_cost_weight (cg_pair_get_change (cg_figures_get_call_pair (figures, *(const CgId *) a))));
}

void
cg_neighbours_list (const CgFigures *figures, CgId node, CgDirection direction, CgIdVector *calls)
{
  const CgCallGraph *graph = figures->graph;
  const gsize first = calls->length;
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

  for (CgId i = 0; i < n_members; i++)
    {
      CgId start, end;

      cg_call_graph_get_range (graph, members[i], direction, &start, &end);
      for (CgId position = start; position < end; position++)
        {
          const CgId call = cg_call_graph_get_call (graph, direction, position);

          if ((figures->call_flags[call] & CG_CALL_ACTIVE)
              && !(cg_call_graph_is_cycle (graph, node)
                   && cg_call_graph_is_recursive (graph, call)))
            cg_vector_push (calls, call);
        }
    }
  if (calls->length > first && figures->comparison != NULL)
    g_qsort_with_data (calls->items + first, (int) (calls->length - first), sizeof (CgId),
                       compare_changes, (gpointer) figures);
  else if (calls->length > first)
    cg_sort_by_cost (calls->items + first, calls->length - first, figures->call_costs, FALSE);
}
