/* Figures for parts that hold a call graph but no stacks. */
#include "analysis/cg-propagation-private.h"

#include "model/cg-memory.h"
#include "model/cg-positions.h"

/* Callers always record a little more than the callee's rows, as some of the profiler's own work
 * lands between them. Less than this share is not worth a remark. */
#define INCOMPLETE_SHARE 0.01
/* Rows reach the arrays in no order, so what a later one needs is fetched this far ahead. */
#define PREFETCHED_ROWS 24

typedef struct
{
  CgFigures *figures;
  const CgCallGraph *graph;
  CgPropagation propagation;
  gboolean has_rows;

  /* Only where Callgrind's recursion levels can tell the truth about a cycle */
  CgCost *outermost_inclusive;  /* for each function, of the spellings that are not nested */
  CgCost *outermost_call_costs; /* for each call, of the rows into such spellings; else unknown */

  guint8 *n_points; /* only for point events */
} Sums;

static inline void
add_to (CgCost *sum, CgCost cost)
{
  *sum = cg_cost_add (*sum, cost);
}

/* A block's sum means nothing for a point event, unless the block is a single value. */
static CgCost
get_point (const CgSymbols *symbols, const CgRecords *records, gsize block, CgId column)
{
  g_auto (CgSiteIter) iter = { 0 };
  guint n_values = 0;

  cg_site_iter_init (&iter, symbols, records, block);
  while (n_values < 2 && cg_site_iter_next (&iter))
    n_values += iter.site.kind == CG_SITE_COST;
  return n_values < 2 ? cg_records_get_cost (records, &records->block_costs, block, column)
                      : CG_COST_UNKNOWN;
}

static void
add_blocks (Sums *sums, const CgRecords *records, CgId column)
{
  CgFigures *figures = sums->figures;

  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      const CgId function = records->block_functions.items[row];
      const CgId node = cg_call_graph_get_node (sums->graph, function);
      const CgCost cost = cg_records_get_cost (records, &records->block_costs, row, column);

      if (row + PREFETCHED_ROWS < records->block_functions.length)
        __builtin_prefetch (&figures->self[records->block_functions.items[row + PREFETCHED_ROWS]]);
      figures->node_flags[node] |= CG_NODE_ACTIVE;
      if (sums->propagation.adds_up)
        add_to (&figures->self[node], cost);
      else if (column != CG_NONE)
        cg_point_take (&figures->self[node], &sums->n_points[node],
                       get_point (sums->graph->symbols, records, row, column));
      if (sums->outermost_inclusive != NULL && !sums->graph->symbols->nested.items[function])
        add_to (&sums->outermost_inclusive[node], cost);
    }
}

static void
add_outermost_call (Sums *sums, CgId call, CgId caller, CgId callee, CgCost cost)
{
  const guint8 *nested = sums->graph->symbols->nested.items;
  CgCost *call_cost = &sums->outermost_call_costs[call];

  if (!nested[caller] && caller != callee)
    add_to (&sums->outermost_inclusive[sums->graph->callers[call]], cost);
  if (!nested[callee])
    *call_cost = *call_cost == CG_COST_UNKNOWN ? cost : cg_cost_add (*call_cost, cost);
}

static void
add_calls (Sums *sums, const CgRecords *records, CgId column, const CgId *call_of_row)
{
  CgFigures *figures = sums->figures;

  for (gsize row = 0; row < records->callers.length; row++)
    {
      const CgId call = call_of_row[row];
      const CgCost cost = cg_records_get_cost (records, &records->call_costs, row, column);
      const CgId later_call = call_of_row[MIN (row + PREFETCHED_ROWS, records->callers.length - 1)];

      __builtin_prefetch (&figures->call_flags[later_call]);
      __builtin_prefetch (&figures->call_costs[later_call]);
      __builtin_prefetch (&figures->call_counts[later_call]);
      figures->call_flags[call] = CG_CALL_ACTIVE | CG_CALL_HAS_COST;
      add_to (&figures->call_costs[call], cost);
      add_to (&figures->call_counts[call], records->call_counts.items[row]);
      if (sums->outermost_inclusive != NULL)
        add_outermost_call (sums, call, records->callers.items[row], records->callees.items[row],
                            cost);
    }
}

/* Inclusive cost is self cost plus the calls that leave the function, and its cycle if it has one.
 */
static void
propagate_calls (const Sums *sums)
{
  CgFigures *figures = sums->figures;
  const CgCallGraph *graph = sums->graph;
  g_autofree CgCost *incoming = cg_new_zeros (CgCost, graph->n_functions);

  for (CgId call = 0; call < graph->n_calls; call++)
    {
      const CgId caller = graph->callers[call];
      const CgId callee = graph->callees[call];
      const CgId later_callee = graph->callees[MIN (call + PREFETCHED_ROWS, graph->n_calls - 1)];

      __builtin_prefetch (&figures->called[later_callee]);
      __builtin_prefetch (&incoming[later_callee]);
      if (figures->call_flags[call] == 0)
        continue;
      figures->node_flags[caller] |= CG_NODE_ACTIVE;
      figures->node_flags[callee] |= CG_NODE_ACTIVE;
      add_to (&figures->called[callee], figures->call_counts[call]);

      if (caller == callee)
        {
          figures->call_costs[call] = 0;
          figures->call_flags[call] = CG_CALL_ACTIVE;
        }
      else if (cg_call_graph_is_recursive (graph, call))
        figures->call_flags[call] |= CG_CALL_REPEATS;
      else if (sums->propagation.reaches_caller)
        {
          add_to (&figures->inclusive[caller], figures->call_costs[call]);
          add_to (&incoming[callee], figures->call_costs[call]);
        }
    }

  for (CgId function = 0; sums->propagation.adds_up && function < graph->n_functions; function++)
    {
      CgCost *inclusive = &figures->inclusive[function];

      add_to (inclusive, figures->self[function]);
      figures->total = sums->propagation.is_self
                           ? cg_cost_add (figures->total, figures->self[function])
                           : MAX (figures->total, *inclusive);
      if (incoming[function] <= MAX (*inclusive, 0) || graph->cycle_of[function] != CG_NONE)
        continue;
      if ((double) *inclusive < (double) incoming[function] * (1 - INCOMPLETE_SHARE))
        figures->node_flags[function] |= CG_NODE_INCOMPLETE;
      *inclusive = incoming[function];
    }
}

/* --separate-recs=1 takes the levels away, which shows as a member that outweighs its cycle. */
static gboolean
levels_are_usable (const Sums *sums, CgId cycle, const CgId *members, CgId n_members)
{
  if (sums->outermost_inclusive == NULL)
    return FALSE;
  for (CgId i = 0; i < n_members; i++)
    if (sums->outermost_inclusive[members[i]] > sums->figures->inclusive[cycle]
        || sums->outermost_inclusive[members[i]] < sums->figures->inclusive[members[i]])
      return FALSE;
  return TRUE;
}

static void
apply_levels (const Sums *sums, CgId member)
{
  CgFigures *figures = sums->figures;

  figures->inclusive[member] = sums->outermost_inclusive[member];
  for (CgId call = sums->graph->first_call[member]; call < sums->graph->first_call[member + 1];
       call++)
    if (figures->call_flags[call] & CG_CALL_REPEATS)
      {
        const gboolean has_cost = sums->outermost_call_costs[call] != CG_COST_UNKNOWN;

        figures->call_costs[call] = has_cost ? sums->outermost_call_costs[call] : 0;
        figures->call_flags[call] = CG_CALL_ACTIVE | (has_cost ? CG_CALL_HAS_COST : 0);
      }
}

static void
settle_cycle (const Sums *sums, CgId cycle)
{
  CgFigures *figures = sums->figures;
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (sums->graph, &cycle, &n_members);
  gboolean exact;

  for (CgId i = 0; i < n_members; i++)
    figures->inclusive[cycle] =
        sums->propagation.reaches_caller
            ? cg_cost_add (figures->inclusive[cycle], figures->inclusive[members[i]])
            : MAX (figures->inclusive[cycle], figures->inclusive[members[i]]);
  if (!sums->propagation.reaches_caller)
    return;

  exact = levels_are_usable (sums, cycle, members, n_members);
  for (CgId i = 0; i < n_members; i++)
    if (exact)
      apply_levels (sums, members[i]);
    else if (figures->node_flags[members[i]] & CG_NODE_ACTIVE)
      figures->node_flags[members[i]] |= CG_NODE_LOWER_BOUND;
}

void
cg_figures_fill_from_rows (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;
  Sums sums = { .figures = figures,
                .graph = graph,
                .propagation = cg_propagation_for (graph->profile, figures->event) };

  if (graph->n_cycles > 0 && graph->symbols->has_nested && !graph->as_written)
    {
      sums.outermost_inclusive = cg_new_zeros (CgCost, graph->n_functions);
      sums.outermost_call_costs = g_new (CgCost, graph->n_calls);
      cg_costs_set_unknown (sums.outermost_call_costs, graph->n_calls);
    }
  if (!sums.propagation.adds_up)
    {
      sums.n_points = cg_new_zeros (guint8, graph->n_functions);
      cg_costs_set_unknown (figures->self, graph->n_functions);
    }

  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (graph->profile, part);
      const CgId column = cg_records_find_column (records, figures->event);

      if (!cg_figures_has_part (figures, part) || cg_call_graph_uses_contexts (graph, records))
        continue;
      sums.has_rows = TRUE;
      if (column < records->counters.length)
        add_to (&figures->total, records->counters.items[column]);
      add_blocks (&sums, records, column);
      add_calls (&sums, records, column, graph->call_of_row + graph->first_row[part]);
    }

  if (sums.has_rows)
    propagate_calls (&sums);
  for (CgId cycle = graph->n_functions; sums.has_rows && cycle < cg_call_graph_count_nodes (graph);
       cycle++)
    settle_cycle (&sums, cycle);

  g_free (sums.outermost_inclusive);
  g_free (sums.outermost_call_costs);
  g_free (sums.n_points);
}
