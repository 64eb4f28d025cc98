/* Figures for parts that hold a call graph but no stacks. A function's inclusive cost is its own
 * and that of its calls. Calls inside a cycle count the same time again and again, so only those
 * that leave the cycle are added. That is exact for the cycle, and a lower bound for its members
 * unless recursion levels or the file say more. */
#include "analysis/costs/cg-propagation-private.h"

#include "base/cg-memory.h"
#include "base/cg-parallel.h"
#include "model/cg-positions.h"

/* Callers always record a little more than the callee's rows, as some of the profiler's own work
 * lands between them. Less than this share is not worth a remark. */
#define INCOMPLETE_SHARE 0.01
/* Rows reach the arrays in no order, so what a later one needs is fetched this far ahead. */
#define PREFETCHED_ROWS 24

/* What the parts so far state of a function's inclusive cost. */
typedef struct
{
  CgCost cost;
  const CgRecords *last; /* the last part that did; NULL if none has */
  gboolean is_partial;   /* another part has the function, and says nothing */
} Stated;

struct _CgRowSums
{
  CgFigures *figures;
  const CgCallGraph *graph;
  CgPropagation propagation;
  CgCost *incoming; /* for each function, what its callers record */

  /* Only where Callgrind's recursion levels can tell the truth about a cycle */
  CgCost *outermost_inclusive;  /* for each function, of the spellings that are not nested */
  CgCost *outermost_call_costs; /* for each call, of the rows into such spellings; else unknown */

  guint8 *n_points; /* only for point events */
  Stated *stated;   /* for each function; NULL unless a part states inclusive costs */
};

typedef CgRowSums Sums;

static inline void
add_to (CgCost *sum, CgCost cost)
{
  *sum = cg_cost_add (*sum, cost);
}

/* Returns NULL unless the part is selected and its figures come from rows. */
static const CgRecords *
get_rows (const CgFigures *figures, CgId part)
{
  const CgRecords *records = cg_profile_get_records (figures->graph->profile, part);

  return cg_figures_has_part (figures, part)
                 && !cg_call_graph_uses_contexts (figures->graph, records)
             ? records
             : NULL;
}

static gboolean
has_rows (const CgFigures *figures)
{
  for (CgId part = 0; part < cg_profile_count_parts (figures->graph->profile); part++)
    if (get_rows (figures, part) != NULL)
      return TRUE;
  return FALSE;
}

void
cg_point_take_block (CgCost *point, guint8 *n_taken, const CgSymbols *symbols,
                     const CgRecords *records, gsize block, CgId column)
{
  g_auto (CgSiteIter) iter = { 0 };
  guint n_sites = 0, n_values = 0;

  for (cg_site_iter_init (&iter, symbols, records, block);
       n_values < 2 && cg_site_iter_next (&iter); n_sites++)
    n_values += iter.site.kind == CG_SITE_COST;
  /* A filter leaves a block its value, but no sites. */
  if (n_values > 0 || n_sites == 0)
    cg_point_take (point, n_taken,
                   n_values < 2 ? cg_records_get_block_cost (records, block, column)
                                : CG_COST_UNKNOWN);
}

static void
add_blocks (Sums *sums, const CgRecords *records, CgId column)
{
  CgFigures *figures = sums->figures;

  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      const CgId function = records->block_functions.items[row];
      const CgId node = cg_call_graph_get_node (sums->graph, function);
      const CgCost cost = cg_records_get_block_cost (records, row, column);

      if (row + PREFETCHED_ROWS < records->block_functions.length)
        __builtin_prefetch (&figures->self[records->block_functions.items[row + PREFETCHED_ROWS]]);
      if (sums->propagation.adds_up)
        add_to (&figures->self[node], cost);
      else if (column != CG_NONE)
        cg_point_take_block (&figures->self[node], &sums->n_points[node], sums->graph->symbols,
                             records, row, column);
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
      const CgCost cost = cg_records_get_call_cost (records, row, column);
      const CgId later_call = call_of_row[MIN (row + PREFETCHED_ROWS, records->callers.length - 1)];

      __builtin_prefetch (&figures->call_costs[later_call]);
      add_to (&figures->call_costs[call], cost);
      if (sums->outermost_inclusive != NULL)
        add_outermost_call (sums, call, records->callers.items[row], records->callees.items[row],
                            cost);
    }
}

/* Counts a call that leaves a function, and its cycle if it has one, at both of its ends. */
static inline void
propagate_call (const Sums *sums, CgId call)
{
  CgFigures *figures = sums->figures;
  const CgCallGraph *graph = sums->graph;

  if (graph->callers[call] == graph->callees[call])
    figures->call_costs[call] = 0;
  else if (sums->propagation.reaches_caller && !cg_call_graph_is_recursive (graph, call))
    {
      add_to (&figures->inclusive[graph->callers[call]], figures->call_costs[call]);
      add_to (&sums->incoming[graph->callees[call]], figures->call_costs[call]);
    }
  /* An event without self costs may be known from the calls alone. */
  else if (!sums->propagation.is_self && !cg_call_graph_is_recursive (graph, call))
    add_to (&sums->incoming[graph->callees[call]], figures->call_costs[call]);
}

static void
add_stated (const Sums *sums, const CgRecords *records, CgId column)
{
  for (gsize row = 0; row < records->stated_functions.length; row++)
    {
      Stated *stated =
          &sums->stated[cg_call_graph_get_node (sums->graph, records->stated_functions.items[row])];

      add_to (&stated->cost, cg_records_get_cost (records, &records->stated_costs, row, column));
      stated->last = records;
    }
  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      Stated *stated =
          &sums->stated[cg_call_graph_get_node (sums->graph, records->block_functions.items[row])];

      stated->is_partial |= stated->last != records;
    }
}

static void
add_part (Sums *sums, CgId part)
{
  const CgCallGraph *graph = sums->graph;
  const CgRecords *records = cg_profile_get_records (graph->profile, part);
  const CgId column = cg_records_find_column (records, sums->figures->event);

  if (column < records->counters.length)
    add_to (&sums->figures->total, records->counters.items[column]);
  add_blocks (sums, records, column);
  if (sums->stated != NULL)
    add_stated (sums, records, column);
  add_calls (sums, records, column, graph->call_of_row + graph->first_row[part]);
}

static void
add_costs (gpointer data)
{
  Sums *sums = data;
  const CgCallGraph *graph = sums->graph;

  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    if (get_rows (sums->figures, part) != NULL)
      add_part (sums, part);
  for (CgId call = 0; call < graph->n_calls; call++)
    {
      __builtin_prefetch (
          &sums->incoming[graph->callees[MIN (call + PREFETCHED_ROWS, graph->n_calls - 1)]]);
      propagate_call (sums, call);
    }
}

static void
count_rows (CgFigures *figures, const CgRecords *records, const CgId *call_of_row)
{
  for (gsize row = 0; row < records->block_functions.length; row++)
    figures
        ->node_flags[cg_call_graph_get_node (figures->graph, records->block_functions.items[row])] =
        CG_NODE_ACTIVE;
  for (gsize row = 0; row < records->callers.length; row++)
    {
      const CgId later_call = call_of_row[MIN (row + PREFETCHED_ROWS, records->callers.length - 1)];

      __builtin_prefetch (&figures->call_flags[later_call]);
      __builtin_prefetch (&figures->call_counts[later_call]);
      figures->call_flags[call_of_row[row]] = CG_CALL_ACTIVE | CG_CALL_HAS_COST;
      add_to (&figures->call_counts[call_of_row[row]], cg_narrow_get (&records->call_counts, row));
    }
}

/* Writes only counts and flags, which add_costs() leaves alone, so that both can run at once. */
static void
add_counts (gpointer data)
{
  CgFigures *figures = ((const Sums *) data)->figures;
  const CgCallGraph *graph = figures->graph;

  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    if (get_rows (figures, part) != NULL)
      count_rows (figures, get_rows (figures, part), graph->call_of_row + graph->first_row[part]);
  for (CgId call = 0; call < graph->n_calls; call++)
    {
      const CgId caller = graph->callers[call];
      const CgId callee = graph->callees[call];

      __builtin_prefetch (
          &figures->called[graph->callees[MIN (call + PREFETCHED_ROWS, graph->n_calls - 1)]]);
      if (figures->call_flags[call] == 0)
        continue;
      figures->node_flags[caller] = figures->node_flags[callee] = CG_NODE_ACTIVE;
      add_to (&figures->called[callee], figures->call_counts[call]);
      if (caller == callee)
        figures->call_flags[call] = CG_CALL_ACTIVE;
      else if (cg_call_graph_is_recursive (graph, call))
        figures->call_flags[call] |= CG_CALL_REPEATS;
    }
}

/* Inclusive cost is self cost plus the calls that leave, or what the callers record if that is
 * more. */
static inline void
settle_function (const Sums *sums, CgId function)
{
  CgFigures *figures = sums->figures;
  const CgCost incoming = sums->incoming[function];
  CgCost *inclusive = &figures->inclusive[function];

  add_to (inclusive, figures->self[function]);
  if (incoming <= MAX (*inclusive, 0) || sums->graph->cycle_of[function] != CG_NONE)
    return;
  if (sums->propagation.is_self && (double) *inclusive < (double) incoming * (1 - INCOMPLETE_SHARE))
    figures->node_flags[function] |= CG_NODE_INCOMPLETE;
  *inclusive = incoming;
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

/* Comes last, as a cycle's cost is made from those of its members before they are exact. */
static void
apply_stated (const Sums *sums, CgId function)
{
  const Stated *stated = &sums->stated[function];

  if (stated->last == NULL || stated->is_partial)
    return;
  sums->figures->inclusive[function] = stated->cost;
  sums->figures->node_flags[function] &= (guint8) ~(CG_NODE_LOWER_BOUND | CG_NODE_INCOMPLETE);
}

static void
fill (Sums *sums)
{
  const CgCallGraph *graph = sums->graph;

  cg_run_both (graph->n_calls > CG_MANY_CALLS, add_costs, add_counts, sums);
  for (CgId function = 0; sums->propagation.adds_up && function < graph->n_functions; function++)
    {
      settle_function (sums, function);
      add_to (&sums->figures->total, sums->figures->self[function]);
    }
  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    settle_cycle (sums, cycle);
  for (CgId function = 0; sums->stated != NULL && function < graph->n_functions; function++)
    apply_stated (sums, function);
}

CgRowSums *
cg_row_sums_new (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;
  Sums *sums = g_new0 (Sums, 1);

  sums->figures = figures;
  sums->graph = graph;
  sums->propagation = cg_propagation_for (graph->profile, figures->event);
  sums->incoming = cg_new_zeros (CgCost, graph->n_functions);
  if (graph->n_cycles > 0 && graph->symbols->has_nested && !graph->as_written)
    {
      sums->outermost_inclusive = cg_new_zeros (CgCost, graph->n_functions);
      sums->outermost_call_costs = g_new (CgCost, graph->n_calls);
      cg_costs_set_unknown (sums->outermost_call_costs, graph->n_calls);
    }
  if (!sums->propagation.adds_up)
    sums->n_points = cg_new_zeros (guint8, graph->n_functions);
  for (CgId part = 0; sums->stated == NULL && part < cg_profile_count_parts (graph->profile);
       part++)
    if (cg_profile_get_records (graph->profile, part)->stated_functions.length > 0)
      sums->stated = cg_new_zeros (Stated, graph->n_functions);
  return sums;
}

void
cg_row_sums_free (CgRowSums *self)
{
  g_free (self->incoming);
  g_free (self->outermost_inclusive);
  g_free (self->outermost_call_costs);
  g_free (self->n_points);
  g_free (self->stated);
  g_free (self);
}

void
cg_figures_fill_from_rows (CgFigures *figures)
{
  Sums *sums = has_rows (figures) ? cg_row_sums_new (figures) : NULL;

  if (!cg_propagation_for (figures->graph->profile, figures->event).adds_up)
    cg_costs_set_unknown (figures->self, figures->graph->n_functions);
  if (sums == NULL)
    return;
  fill (sums);
  cg_row_sums_free (sums);
}

static void
forget_function (const Sums *sums, CgId function)
{
  sums->incoming[function] = 0;
  if (sums->outermost_inclusive != NULL)
    sums->outermost_inclusive[function] = 0;
  if (sums->n_points != NULL)
    sums->n_points[function] = 0;
  if (sums->stated != NULL)
    sums->stated[function] = (Stated){ 0 };
}

void
cg_row_sums_fill_part (CgRowSums *self, CgId part, const CgIdVector *wanted)
{
  const CgCallGraph *graph = self->graph;
  const CgRecords *records = cg_profile_get_records (graph->profile, part);
  const CgId *call_of_row = graph->call_of_row + graph->first_row[part];
  const CgId column = cg_records_find_column (records, self->figures->event);

  for (gsize row = 0; row < records->callers.length; row++)
    self->figures->call_costs[call_of_row[row]] = 0;
  add_part (self, part);
  /* A call with several rows has its sum at the first, and nothing after that. */
  for (gsize row = 0; row < records->callers.length; row++)
    {
      propagate_call (self, call_of_row[row]);
      self->figures->call_costs[call_of_row[row]] = 0;
    }
  for (gsize i = 0; self->propagation.adds_up && i < wanted->length; i++)
    {
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (graph, &wanted->items[i], &n_members);

      for (CgId k = 0; k < n_members; k++)
        settle_function (self, members[k]);
      if (cg_call_graph_is_cycle (graph, wanted->items[i]))
        settle_cycle (self, wanted->items[i]);
      for (CgId k = 0; self->stated != NULL && k < n_members; k++)
        apply_stated (self, members[k]);
    }

  for (gsize row = 0; row < records->stated_functions.length; row++)
    forget_function (self, cg_call_graph_get_node (graph, records->stated_functions.items[row]));
  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      add_to (&self->figures->total, cg_records_get_block_cost (records, row, column));
      forget_function (self, cg_call_graph_get_node (graph, records->block_functions.items[row]));
    }
  for (gsize row = 0; row < records->callers.length; row++)
    {
      forget_function (self, graph->callers[call_of_row[row]]);
      forget_function (self, graph->callees[call_of_row[row]]);
    }
}
