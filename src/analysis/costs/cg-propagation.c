/* Every event is worked out from recorded ones. A recorded event is summed from the rows of
 * parts without stacks and from the contexts of the others. A sum of terms adds those figures
 * up, and an expression is evaluated last, for each row from that row's inputs. */
#include "analysis/costs/cg-propagation-private.h"

#include "base/cg-id-map.h"
#include "model/cg-runs.h"

CgPropagation
cg_propagation_for (CgProfile *profile, CgId event)
{
  const CgEventKind kind = cg_event_type_get_kind (cg_profile_get_event (profile, event));

  return (CgPropagation){
    .is_self = kind != CG_EVENT_INCLUSIVE,
    .adds_up = kind != CG_EVENT_POINT,
    .reaches_caller = kind == CG_EVENT_SUMMED || kind == CG_EVENT_LEVEL,
  };
}

void
cg_costs_add_scaled (CgCost *sums, const CgCost *costs, gsize n, CgCost factor)
{
  for (gsize i = 0; i < n; i++)
    sums[i] = sums[i] == CG_COST_UNKNOWN || costs[i] == CG_COST_UNKNOWN
                  ? CG_COST_UNKNOWN
                  : cg_cost_add (sums[i], cg_cost_multiply (factor, costs[i]));
}

void
cg_costs_set_unknown (CgCost *costs, gsize n)
{
  for (gsize i = 0; i < n; i++)
    costs[i] = CG_COST_UNKNOWN;
}

void
cg_costs_evaluate (CgEventType *event, CgCost *results, const CgCost *const *inputs, guint n_inputs,
                   gsize n)
{
  g_autofree CgCost *row = g_new (CgCost, n_inputs);

  for (gsize i = 0; i < n; i++)
    {
      for (guint input = 0; input < n_inputs; input++)
        row[input] = inputs[input][i];
      results[i] = cg_event_type_evaluate (event, row);
    }
}

static void
sum_up_cycle (CgFigures *figures, CgId cycle, gboolean adds_up)
{
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (figures->graph, &cycle, &n_members);

  figures->self[cycle] = adds_up ? 0 : CG_COST_UNKNOWN;
  for (CgId i = 0; i < n_members; i++)
    {
      cg_costs_add_scaled (&figures->self[cycle], &figures->self[members[i]], 1, 1);
      figures->node_flags[cycle] |=
          figures->node_flags[members[i]] & (CG_NODE_ACTIVE | CG_IS_UNCOUNTED);
    }
}

static void
sum_up_cycles (CgFigures *figures, gboolean adds_up)
{
  const CgCallGraph *graph = figures->graph;

  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    sum_up_cycle (figures, cycle, adds_up);
  for (CgId call = 0; graph->n_cycles > 0 && call < graph->n_calls; call++)
    {
      const CgId cycle = graph->cycle_of[graph->callees[call]];

      if (cycle != CG_NONE && cycle != graph->cycle_of[graph->callers[call]])
        figures->called[cycle] = cg_cost_add (figures->called[cycle], figures->call_counts[call]);
    }
}

/* What an event's kind leaves of the figures, given the parts that have been summed. */
typedef struct
{
  CgPropagation propagation;
  gboolean is_recorded; /* by any of them */
  CgCost total;         /* only for an event without self costs */
} Limits;

static CgCost
find_largest_function (const CgRecords *records, CgId column)
{
  g_auto (CgIdMap) functions = { 0 };
  g_autofree CgCost *sums = g_new0 (CgCost, records->block_functions.length + 1);
  CgCost largest = 0;

  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      CgCost *sum;

      cg_id_map_add (&functions, records->block_functions.items[row]);
      sum = &sums[cg_id_map_find (&functions, records->block_functions.items[row])];
      *sum = cg_cost_add (*sum, cg_records_get_block_cost (records, row, column));
    }
  for (gsize i = 0; i < functions.keys.length; i++)
    largest = MAX (largest, sums[i]);
  return largest;
}

/* The values of an event without self costs overlap. A part may state their total. Otherwise it is
 * that of its roots, or without stacks its largest value. */
static CgCost
find_inclusive_total (const CgCallGraph *graph, const CgRecords *records, CgId column)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);
  CgCost total = 0;

  if (column < records->counters.length)
    return records->counters.items[column];
  if (!cg_call_graph_uses_contexts (graph, records))
    return find_largest_function (records, column);
  for (gsize row = 0; row < records->contexts.length; row++)
    if (contexts[records->contexts.items[row]].parent == CG_NONE)
      total =
          cg_cost_add (total, cg_records_get_cost (records, &records->context_costs, row, column));
  return total;
}

static void
note_part (Limits *limits, const CgFigures *figures, CgId part)
{
  const CgRecords *records = cg_profile_get_records (figures->graph->profile, part);
  const CgId column = cg_records_find_column (records, figures->event);

  limits->is_recorded |= column != CG_NONE;
  if (!limits->propagation.is_self && column != CG_NONE)
    limits->total =
        cg_cost_add (limits->total, find_inclusive_total (figures->graph, records, column));
}

static gboolean
has_inclusive (const Limits *limits)
{
  return limits->propagation.adds_up && (limits->propagation.is_self || limits->is_recorded);
}

static void
limit_nodes (CgFigures *figures, const Limits *limits, CgId first, CgId n_nodes)
{
  /* Without functions, the arrays are NULL. */
  if (n_nodes == 0)
    return;
  if (!limits->propagation.is_self)
    cg_costs_set_unknown (figures->self + first, n_nodes);
  if (!has_inclusive (limits))
    cg_costs_set_unknown (figures->inclusive + first, n_nodes);
}

static void
limit_total (CgFigures *figures, const Limits *limits)
{
  if (!has_inclusive (limits))
    figures->total = CG_COST_UNKNOWN;
  else if (!limits->propagation.is_self)
    figures->total = limits->total;
}

/* A count is that of the parts that have counts. It is unknown where only the others have seen it.
 */
static void
settle_counts (CgCost *counts, guint8 *flags, CgId n)
{
  for (CgId i = 0; i < n; i++)
    if (G_UNLIKELY (flags[i] & CG_IS_UNCOUNTED))
      {
        counts[i] = counts[i] != 0 ? counts[i] : CG_COST_UNKNOWN;
        flags[i] &= (guint8) ~CG_IS_UNCOUNTED;
      }
}

static CgFigures *
compute_recorded (CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgFigures *figures = cg_figures_alloc (graph, parts, event);
  Limits limits = { .propagation = cg_propagation_for (graph->profile, event) };
  const CgId n_nodes = cg_call_graph_count_nodes (graph);

  cg_figures_fill_from_rows (figures);
  if (graph->context_flags != NULL)
    cg_figures_add_contexts (figures);
  sum_up_cycles (figures, limits.propagation.adds_up);

  for (CgId call = 0; call < graph->n_calls; call++)
    {
      if (!limits.propagation.adds_up || !(figures->call_flags[call] & CG_CALL_HAS_COST))
        figures->call_costs[call] = CG_COST_UNKNOWN;
      figures->call_flags[call] &= (guint8) ~CG_CALL_HAS_COST;
    }
  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    if (cg_figures_has_part (figures, part))
      note_part (&limits, figures, part);
  limit_nodes (figures, &limits, 0, n_nodes);
  limit_total (figures, &limits);
  if (!cg_profile_has_call_counts (graph->profile))
    {
      cg_costs_set_unknown (figures->called, n_nodes);
      cg_costs_set_unknown (figures->call_counts, graph->n_calls);
    }
  else if (graph->context_flags != NULL)
    {
      settle_counts (figures->called, figures->node_flags, n_nodes);
      settle_counts (figures->call_counts, figures->call_flags, graph->n_calls);
    }
  cg_figures_average_runs (figures);
  return figures;
}

struct _CgPartFigures
{
  CgFigures *figures;
  CgRowSums *sums;
  CgPartContexts contexts;
};

CgPartFigures *
cg_part_figures_new (CgCallGraph *graph, CgId event)
{
  g_autoptr (GBytes) no_parts = g_bytes_new (NULL, 0);
  CgPartFigures *self = g_new (CgPartFigures, 1);

  self->figures = cg_figures_alloc (graph, no_parts, event);
  self->sums = cg_row_sums_new (self->figures);
  cg_part_contexts_init (&self->contexts, graph->profile);
  return self;
}

void
cg_part_figures_free (CgPartFigures *self)
{
  cg_part_contexts_clear (&self->contexts);
  cg_row_sums_free (self->sums);
  cg_figures_unref (self->figures);
  g_free (self);
}

const CgFigures *
cg_part_figures_fill (CgPartFigures *self, CgId part, const CgIdVector *wanted)
{
  CgFigures *figures = self->figures;
  const CgCallGraph *graph = figures->graph;
  const CgRecords *records = cg_profile_get_records (graph->profile, part);
  Limits limits = { .propagation = cg_propagation_for (graph->profile, figures->event) };
  CgId n_members;

  figures->total = 0;
  for (gsize i = 0; i < wanted->length; i++)
    {
      const CgId *members = cg_call_graph_get_members (graph, &wanted->items[i], &n_members);

      figures->inclusive[wanted->items[i]] = 0;
      for (CgId k = 0; k < n_members; k++)
        {
          figures->self[members[k]] = limits.propagation.adds_up ? 0 : CG_COST_UNKNOWN;
          figures->inclusive[members[k]] = 0;
          figures->node_flags[members[k]] = CG_NODE_ACTIVE;
        }
    }

  if (cg_call_graph_uses_contexts (graph, records))
    {
      cg_part_contexts_fill (&self->contexts, part, figures->event);
      cg_figures_add_part_contexts (figures, &self->contexts);
    }
  else
    cg_row_sums_fill_part (self->sums, part, wanted);

  note_part (&limits, figures, part);
  limit_total (figures, &limits);
  for (gsize i = 0; i < wanted->length; i++)
    {
      const CgId *members = cg_call_graph_get_members (graph, &wanted->items[i], &n_members);

      if (cg_call_graph_is_cycle (graph, wanted->items[i]))
        sum_up_cycle (figures, wanted->items[i], limits.propagation.adds_up);
      limit_nodes (figures, &limits, wanted->items[i], 1);
      for (CgId k = 0; k < n_members; k++)
        limit_nodes (figures, &limits, members[k], 1);
    }
  return figures;
}

static void
add_term (CgFigures *sum, const CgFigures *input, CgCost factor)
{
  const CgId n_nodes = cg_call_graph_count_nodes (sum->graph);
  const CgId n_calls = sum->graph->n_calls;

  cg_costs_add_scaled (&sum->total, &input->total, 1, factor);
  cg_costs_add_scaled (sum->self, input->self, n_nodes, factor);
  cg_costs_add_scaled (sum->inclusive, input->inclusive, n_nodes, factor);
  cg_costs_add_scaled (sum->call_costs, input->call_costs, n_calls, factor);
  for (CgId node = 0; node < n_nodes; node++)
    {
      sum->called[node] = input->called[node];
      sum->node_flags[node] |= input->node_flags[node];
    }
  for (CgId call = 0; call < n_calls; call++)
    {
      sum->call_counts[call] = input->call_counts[call];
      sum->call_flags[call] |= input->call_flags[call];
    }
}

static CgFigures *
compute_terms (CgCallGraph *graph, GBytes *parts, CgId event)
{
  guint n_terms;
  const CgTerm *terms =
      cg_event_type_get_terms (cg_profile_get_event (graph->profile, event), &n_terms);
  CgFigures *figures;

  if (n_terms == 0)
    return compute_recorded (graph, parts, event);

  figures = cg_figures_alloc (graph, parts, event);
  for (guint i = 0; i < n_terms; i++)
    {
      g_autoptr (CgFigures) input = compute_recorded (graph, parts, terms[i].event);

      add_term (figures, input, terms[i].factor);
    }
  return figures;
}

/* @field is the offset of an array in CgFigures. */
static void
evaluate_field (CgFigures *figures, gsize field, gsize n)
{
  const guint n_inputs = figures->inputs->len;
  g_autofree const CgCost **inputs = g_new (const CgCost *, n_inputs);

  for (guint i = 0; i < n_inputs; i++)
    inputs[i] = G_STRUCT_MEMBER (const CgCost *, figures->inputs->pdata[i], field);
  cg_costs_evaluate (cg_figures_get_event_type (figures),
                     G_STRUCT_MEMBER (CgCost *, figures, field), inputs, n_inputs, n);
}

/* A ratio of lower bounds, or of costs that count things twice, says nothing. */
static void
settle_ratio (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;

  for (CgId node = 0; node < cg_call_graph_count_nodes (graph); node++)
    if (figures->node_flags[node] & CG_NODE_LOWER_BOUND)
      {
        figures->inclusive[node] = CG_COST_UNKNOWN;
        figures->node_flags[node] &= (guint8) ~CG_NODE_LOWER_BOUND;
      }
  for (CgId call = 0; call < graph->n_calls; call++)
    if (figures->call_flags[call] & CG_CALL_REPEATS)
      figures->call_costs[call] = CG_COST_UNKNOWN;
  /* The last input is the divisor of most ratios: what they are "per". */
  for (guint i = figures->inputs->len; i-- > 0 && figures->weights == NULL;)
    if (cg_cost_weight (((const CgFigures *) figures->inputs->pdata[i])->total) > 0)
      figures->weights = cg_figures_ref (figures->inputs->pdata[i]);
  if (figures->weights == NULL)
    figures->weights = compute_recorded (figures->graph, figures->parts, 0);
}

CgFigures *
cg_figures_compute (CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgEventType *type = cg_profile_get_event (graph->profile, event);
  const CgExpression *expression = cg_event_type_get_expression (type);
  g_autofree CgCost *totals = NULL;
  CgFigures *figures;

  if (expression == NULL)
    return compute_terms (graph, parts, event);
  figures = cg_figures_alloc (graph, parts, event);
  figures->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_figures_unref);
  totals = g_new (CgCost, expression->n_inputs);
  for (guint i = 0; i < expression->n_inputs; i++)
    {
      CgFigures *input = compute_terms (graph, parts, expression->inputs[i]);

      /* For its counts and flags. */
      add_term (figures, input, 0);
      totals[i] = input->total;
      g_ptr_array_add (figures->inputs, input);
    }
  figures->total = cg_event_type_evaluate (type, totals);
  evaluate_field (figures, offsetof (CgFigures, self), cg_call_graph_count_nodes (graph));
  evaluate_field (figures, offsetof (CgFigures, inclusive), cg_call_graph_count_nodes (graph));
  evaluate_field (figures, offsetof (CgFigures, call_costs), graph->n_calls);
  if (expression->adds_up)
    g_clear_pointer (&figures->inputs, g_ptr_array_unref);
  else
    settle_ratio (figures);
  return figures;
}

static CgCost
sum_column (const CgRecords *records, CgId column)
{
  CgCost sum = column < records->counters.length ? records->counters.items[column] : 0;

  if (column == CG_NONE)
    return 0;
  if (records->contexts.length == 0)
    return cg_cost_add (sum, cg_records_sum_blocks (records, column));
  for (gsize row = 0; row < records->contexts.length; row++)
    sum = cg_cost_add (sum, cg_records_get_cost (records, &records->context_costs, row, column));
  return sum;
}

CgCost
cg_part_sum_event (CgProfile *profile, CgId part, CgId event)
{
  const CgRecords *records = cg_profile_get_records (profile, part);
  guint n_terms;
  const CgTerm *terms = cg_event_type_get_terms (cg_profile_get_event (profile, event), &n_terms);
  CgCost sum = sum_column (records, cg_records_find_column (records, event));

  for (guint i = 0; i < n_terms; i++)
    sum = cg_cost_add (
        sum,
        cg_cost_multiply (terms[i].factor,
                          sum_column (records, cg_records_find_column (records, terms[i].event))));
  return sum;
}

static void
evaluate_totals (CgProfile *profile, CgCostArray *totals)
{
  for (CgId event = 0; event < totals->length; event++)
    {
      const CgExpression *expression =
          cg_event_type_get_expression (cg_profile_get_event (profile, event));
      g_autofree CgCost *inputs = expression != NULL ? g_new (CgCost, expression->n_inputs) : NULL;

      for (guint i = 0; expression != NULL && i < expression->n_inputs; i++)
        inputs[i] = totals->costs[expression->inputs[i]];
      if (expression != NULL)
        totals->costs[event] =
            cg_event_type_evaluate (cg_profile_get_event (profile, event), inputs);
    }
}

CgCostArray *
cg_part_compute_totals (CgProfile *profile, CgId part)
{
  const CgRecords *records = cg_profile_get_records (profile, part);
  CgCostArray *totals = cg_cost_array_new (cg_profile_count_events (profile));

  for (CgId event = 0; event < totals->length; event++)
    if (cg_propagation_for (profile, event).reaches_caller)
      totals->costs[event] = 0;
  for (CgId column = 0; column < records->columns.length; column++)
    if (totals->costs[records->columns.items[column]] != CG_COST_UNKNOWN)
      totals->costs[records->columns.items[column]] = sum_column (records, column);
  for (CgId event = 0; event < totals->length; event++)
    {
      guint n_terms;
      const CgTerm *terms =
          cg_event_type_get_terms (cg_profile_get_event (profile, event), &n_terms);

      if (n_terms > 0)
        totals->costs[event] = 0;
      for (guint i = 0; i < n_terms; i++)
        cg_costs_add_scaled (&totals->costs[event], &totals->costs[terms[i].event], 1,
                             terms[i].factor);
    }
  evaluate_totals (profile, totals);
  return totals;
}

CgCostArray *
cg_figures_compute_totals (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  CgCostArray *totals = cg_cost_array_new (cg_profile_count_events (profile));
  const guint n_runs = cg_profile_count_runs (profile, figures->parts);

  memset (totals->costs, 0, totals->length * sizeof (CgCost));
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (cg_figures_has_part (figures, part))
      {
        g_autoptr (CgCostArray) part_totals = cg_part_compute_totals (profile, part);

        cg_costs_add_scaled (totals->costs, part_totals->costs, totals->length, 1);
      }

  /* Totals that are not plain sums take the whole analysis. */
  for (CgId event = 0; event < totals->length; event++)
    if (totals->costs[event] != CG_COST_UNKNOWN)
      totals->costs[event] = cg_cost_divide (totals->costs[event], n_runs);
    else if (cg_propagation_for (profile, event).adds_up)
      {
        g_autoptr (CgFigures) others = cg_figures_compute (figures->graph, figures->parts, event);

        totals->costs[event] = others->total;
      }
  evaluate_totals (profile, totals);
  return totals;
}
