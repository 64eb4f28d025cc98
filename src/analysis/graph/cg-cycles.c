#include "analysis/graph/cg-cycles.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/graph/cg-components.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"

/* What no cycle leads to is in none: peel off the functions without callers, again and again.
 * Unlike the search for components, this need not wait for each access to
 * memory before the next, and most of a large graph goes here. */
static guint8 *
find_acyclic_part (const CgCallGraph *graph)
{
  g_autofree CgId *queue = cg_new_zeros (CgId, (gsize) graph->n_functions + 1);
  g_autofree CgId *n_waiting = cg_new_zeros (CgId, graph->n_functions);
  guint8 *is_acyclic = cg_new_zeros (guint8, graph->n_functions);
  CgId n_queued = 0;

  for (CgId call = 0; call < graph->n_calls; call++)
    n_waiting[graph->callees[call]]++;
  for (CgId function = 0; function < graph->n_functions; function++)
    {
      queue[n_queued] = function;
      n_queued += n_waiting[function] == 0;
    }
  for (CgId next = 0; next < n_queued; next++)
    {
      const CgId soon = queue[MIN (next + 8, n_queued - 1)];

      __builtin_prefetch (&graph->first_call[queue[MIN (next + 32, n_queued - 1)]]);
      if (graph->n_calls > 0)
        __builtin_prefetch (
            &graph->callees[graph->first_call[queue[MIN (next + 16, n_queued - 1)]]]);
      for (CgId call = graph->first_call[soon];
           next + 8 < n_queued && call < graph->first_call[soon + 1]; call++)
        __builtin_prefetch (&n_waiting[graph->callees[call]]);
      for (CgId call = graph->first_call[queue[next]]; call < graph->first_call[queue[next] + 1];
           call++)
        {
          queue[n_queued] = graph->callees[call];
          n_queued += --n_waiting[graph->callees[call]] == 0;
        }
    }
  for (CgId function = 0; function < graph->n_functions; function++)
    is_acyclic[function] = n_waiting[function] == 0;
  return is_acyclic;
}

/* Gives `cycle_of` an index for each component of several functions. */
static void
number_cycles (CgCallGraph *graph)
{
  g_autofree guint8 *is_acyclic = find_acyclic_part (graph);
  CgId n_components;
  CgId *components = cg_components_find (
      &(CgDigraph){ graph->n_functions, graph->first_call, graph->callees, is_acyclic },
      &n_components);
  g_autofree CgId *sizes = g_new0 (CgId, n_components);
  g_autofree CgId *cycles = g_new (CgId, n_components);

  graph->cycle_of = components;
  for (CgId function = 0; n_components > 0 && function < graph->n_functions; function++)
    if (components[function] != CG_NONE)
      sizes[components[function]]++;
  for (CgId component = 0; component < n_components; component++)
    cycles[component] = sizes[component] > 1 ? graph->n_cycles++ : CG_NONE;
  for (CgId function = 0; n_components > 0 && function < graph->n_functions; function++)
    if (components[function] != CG_NONE)
      graph->cycle_of[function] = cycles[components[function]];
}

/* Turns `cycle_of` from indexes into nodes, and lists the members. */
static void
list_members (CgCallGraph *graph)
{
  graph->members =
      cg_buckets_fill (graph->cycle_of, graph->n_functions, graph->n_cycles, &graph->first_member);
  for (CgId i = 0; i < graph->first_member[graph->n_cycles]; i++)
    graph->cycle_of[graph->members[i]] += graph->n_functions;
}

/* Equal costs are ordered by name, so that the order of the file never shows. */
static int
compare_nodes (gconstpointer left, gconstpointer right, gpointer data)
{
  const CgFigures *figures = data;
  const CgId *a = left;
  const CgId *b = right;
  const int order =
      CG_COMPARE (cg_figures_get_cost (figures, *b), cg_figures_get_cost (figures, *a));
  CgId n_members;

  if (order != 0)
    return order;
  return cg_symbols_compare (figures->graph->symbols,
                             *cg_call_graph_get_members (figures->graph, a, &n_members),
                             *cg_call_graph_get_members (figures->graph, b, &n_members));
}

static void
order_by_cost (CgCallGraph *graph)
{
  const guint n_parts = cg_profile_count_parts (graph->profile);
  g_autoptr (GBytes) all_parts =
      g_bytes_new_take (memset (g_malloc (n_parts), TRUE, n_parts), n_parts);
  g_autoptr (CgFigures) figures = cg_figures_compute (graph, all_parts, 0);
  g_autofree CgId *cycles = g_new (CgId, graph->n_cycles);
  CgId *members = g_new (CgId, graph->first_member[graph->n_cycles]);
  CgId *first_member = cg_new_zeros (CgId, (gsize) graph->n_cycles + 1);

  for (CgId i = 0; i < graph->n_cycles; i++)
    {
      const CgId *first = graph->first_member + i;

      cycles[i] = graph->n_functions + i;
      g_qsort_with_data (graph->members + first[0], (int) (first[1] - first[0]), sizeof (CgId),
                         compare_nodes, figures);
    }
  g_qsort_with_data (cycles, (int) graph->n_cycles, sizeof (CgId), compare_nodes, figures);

  for (CgId i = 0; i < graph->n_cycles; i++)
    {
      CgId n_members;
      const CgId *old_members = cg_call_graph_get_members (graph, &cycles[i], &n_members);

      first_member[i + 1] = first_member[i] + n_members;
      for (CgId k = 0; k < n_members; k++)
        {
          members[first_member[i] + k] = old_members[k];
          graph->cycle_of[old_members[k]] = graph->n_functions + i;
        }
    }
  g_free (graph->members);
  g_free (graph->first_member);
  graph->members = members;
  graph->first_member = first_member;
}

void
cg_cycles_find (CgCallGraph *graph)
{
  number_cycles (graph);
  list_members (graph);
}

void
cg_cycles_order (CgCallGraph *graph)
{
  if (graph->n_cycles > 0)
    order_by_cost (graph);
}
