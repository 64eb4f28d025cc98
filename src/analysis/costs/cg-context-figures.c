/* Figures for parts that hold stacks. Recursion counts at its outermost instance, so all are exact.
 */
#include "analysis/costs/cg-propagation-private.h"

static CgContextCosts *
alloc_costs (const CgCallGraph *graph)
{
  CgContextCosts *self = g_new0 (CgContextCosts, 1);

  cg_profile_get_contexts (graph->profile, &self->n_contexts);
  self->own = g_new0 (CgCost, self->n_contexts);
  self->inclusive = g_new0 (CgCost, self->n_contexts);
  self->counts = g_new0 (CgCost, self->n_contexts);
  self->active = g_new0 (guint8, self->n_contexts);
  return self;
}

void
cg_context_costs_free (CgContextCosts *self)
{
  g_free (self->own);
  g_free (self->inclusive);
  g_free (self->counts);
  g_free (self->active);
  g_free (self);
}

/* @n_points is NULL unless the event is a point event. */
static void
add_rows (CgContextCosts *self, const CgRecords *records, CgId column, guint8 *n_points)
{
  for (gsize row = 0; row < records->contexts.length; row++)
    {
      const CgId context = records->contexts.items[row];
      const CgCost cost = cg_records_get_cost (records, &records->context_costs, row, column);

      self->active[context] = TRUE;
      self->counts[context] =
          cg_cost_add (self->counts[context], records->context_counts.items[row]);
      if (n_points == NULL)
        self->own[context] = cg_cost_add (self->own[context], cost);
      else if (column != CG_NONE)
        cg_point_take (&self->own[context], &n_points[context], cost);
    }
}

static CgContextCosts *
compute_recorded (const CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgContextCosts *self = alloc_costs (graph);
  const CgPropagation propagation = cg_propagation_for (graph->profile, event);
  const guint8 *selected = g_bytes_get_data (parts, NULL);
  g_autofree guint8 *n_points = propagation.adds_up ? NULL : g_new0 (guint8, self->n_contexts);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  if (!propagation.adds_up)
    cg_costs_set_unknown (self->own, n_contexts);
  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (graph->profile, part);

      if (selected[part] && cg_call_graph_uses_contexts (graph, records))
        add_rows (self, records, cg_records_find_column (records, event), n_points);
    }

  for (CgId context = n_contexts; context-- > 0;)
    {
      const CgId parent = contexts[context].parent;

      self->inclusive[context] = propagation.adds_up
                                     ? cg_cost_add (self->inclusive[context], self->own[context])
                                     : CG_COST_UNKNOWN;
      if (parent == CG_NONE)
        continue;
      self->active[parent] |= self->active[context];
      if (propagation.reaches_caller)
        self->inclusive[parent] = cg_cost_add (self->inclusive[parent], self->inclusive[context]);
    }
  if (!propagation.is_self)
    cg_costs_set_unknown (self->own, n_contexts);
  return self;
}

static CgContextCosts *
compute_terms (const CgCallGraph *graph, GBytes *parts, CgId event)
{
  guint n_terms;
  const CgTerm *terms =
      cg_event_type_get_terms (cg_profile_get_event (graph->profile, event), &n_terms);
  CgContextCosts *self;

  if (n_terms == 0)
    return compute_recorded (graph, parts, event);

  self = alloc_costs (graph);
  for (guint i = 0; i < n_terms; i++)
    {
      g_autoptr (CgContextCosts) input = compute_recorded (graph, parts, terms[i].event);

      cg_costs_add_scaled (self->own, input->own, self->n_contexts, terms[i].factor);
      cg_costs_add_scaled (self->inclusive, input->inclusive, self->n_contexts, terms[i].factor);
      for (CgId context = 0; context < self->n_contexts; context++)
        {
          self->counts[context] = input->counts[context];
          self->active[context] = input->active[context];
        }
    }
  return self;
}

CgContextCosts *
cg_context_costs_compute (const CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgEventType *type = cg_profile_get_event (graph->profile, event);
  const CgExpression *expression = cg_event_type_get_expression (type);
  CgContextCosts *self =
      compute_terms (graph, parts, expression != NULL ? expression->inputs[0] : event);
  g_autoptr (GPtrArray) others =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_context_costs_free);
  g_autofree const CgCost **own = NULL;
  g_autofree const CgCost **inclusive = NULL;

  if (expression == NULL)
    return self;
  own = g_new (const CgCost *, expression->n_inputs);
  inclusive = g_new (const CgCost *, expression->n_inputs);
  for (guint i = 0; i < expression->n_inputs; i++)
    {
      CgContextCosts *input = i > 0 ? compute_terms (graph, parts, expression->inputs[i]) : self;

      own[i] = input->own;
      inclusive[i] = input->inclusive;
      if (i > 0)
        g_ptr_array_add (others, input);
    }
  cg_costs_evaluate (type, self->own, own, expression->n_inputs, self->n_contexts);
  cg_costs_evaluate (type, self->inclusive, inclusive, expression->n_inputs, self->n_contexts);
  return self;
}

static void
add_known (CgCost *sum, CgCost cost)
{
  if (cost != CG_COST_UNKNOWN)
    *sum = cg_cost_add (*sum, cost);
}

void
cg_figures_add_contexts (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;
  const gboolean adds_up = cg_propagation_for (graph->profile, figures->event).adds_up;
  const CgId *call_of_context =
      graph->call_of_row + graph->first_row[cg_profile_count_parts (graph->profile)];
  g_autoptr (CgContextCosts) costs = compute_recorded (graph, figures->parts, figures->event);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  for (CgId context = 0; context < n_contexts; context++)
    {
      const CgId node = cg_call_graph_get_node (graph, contexts[context].function);
      const CgId call = call_of_context[context];
      const CgId cycle = graph->cycle_of[node];
      const CgCost inclusive = costs->inclusive[context];

      if (!costs->active[context])
        continue;
      figures->node_flags[node] |= CG_NODE_ACTIVE;
      if (adds_up)
        add_known (&figures->self[node], costs->own[context]);
      if (contexts[context].parent == CG_NONE)
        add_known (&figures->total, inclusive);
      if (graph->context_flags[context] & CG_OUTERMOST_FUNCTION)
        add_known (&figures->inclusive[node], inclusive);
      if (!cg_context_is_call (&contexts[context]))
        continue;

      add_known (&figures->called[node], costs->counts[context]);
      if (cycle != CG_NONE && (call == CG_NONE || !cg_call_graph_is_recursive (graph, call)))
        add_known (&figures->inclusive[cycle], inclusive);
      if (call == CG_NONE)
        continue;

      figures->call_flags[call] |= CG_CALL_ACTIVE | CG_CALL_HAS_COST;
      add_known (&figures->call_counts[call], costs->counts[context]);
      if (graph->context_flags[context] & CG_OUTERMOST_CALL)
        add_known (&figures->call_costs[call], inclusive);
    }
}
