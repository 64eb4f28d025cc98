#include "analysis/ranking/cg-order.h"

void
cg_order_callers_first (const CgCallGraph *graph, CgIdVector *order)
{
  const CgId n_nodes = cg_call_graph_count_nodes (graph);
  g_autofree CgId *n_waiting = g_new0 (CgId, n_nodes);

  for (CgId call = 0; call < graph->n_calls; call++)
    if (!cg_call_graph_is_recursive (graph, call))
      n_waiting[cg_call_graph_collapse (graph, graph->callees[call])]++;
  for (CgId node = 0; node < n_nodes; node++)
    if (n_waiting[node] == 0
        && (cg_call_graph_is_cycle (graph, node)
            || (graph->present[node] && graph->cycle_of[node] == CG_NONE)))
      cg_vector_push (order, node);

  for (gsize next = 0; next < order->length; next++)
    {
      const CgId node = order->items[next];
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

      for (CgId i = 0; i < n_members; i++)
        for (CgId call = graph->first_call[members[i]]; call < graph->first_call[members[i] + 1];
             call++)
          {
            const CgId callee = cg_call_graph_collapse (graph, graph->callees[call]);

            if (callee != node && --n_waiting[callee] == 0)
              cg_vector_push (order, callee);
          }
    }
}
