/* Figures for parts that hold stacks. Parents come before their children in the table, so one
 * pass backwards gives each context its inclusive cost. A function or call counts only at its
 * outermost instance on a stack, which makes recursion exact. */
#include "analysis/costs/cg-propagation-private.h"

#include "base/cg-sort.h"

static CgContextCosts *
alloc_costs (CgProfile *profile)
{
  CgContextCosts *self = g_new0 (CgContextCosts, 1);

  cg_profile_get_contexts (profile, &self->n_contexts);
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

/* Where files with and without call counts are opened together, a part of samples has no count
 * above 0. So has a range of a trace in which no call starts, but its counts are known. */
static gboolean
lacks_counts (const CgRecords *records)
{
  for (gsize i = 0; i < records->series.length; i++)
    if (records->series.items[i]->kind == CG_SERIES_INTERVALS)
      return FALSE;
  for (gsize row = 0; row < records->contexts.length; row++)
    if (records->context_counts.items[row] != 0)
      return FALSE;
  return TRUE;
}

/* @n_points is NULL unless the event is a point event. */
static void
add_rows (CgContextCosts *self, CgProfile *profile, CgId part, CgId event, guint8 *n_points)
{
  const CgRecords *records = cg_profile_get_records (profile, part);
  const CgId column = cg_records_find_column (records, event);
  const guint8 activity =
      TRUE | (cg_profile_has_call_counts (profile) && lacks_counts (records) ? CG_IS_UNCOUNTED : 0);

  for (gsize row = 0; row < records->contexts.length; row++)
    {
      const CgId context = records->contexts.items[row];
      const CgCost cost = cg_records_get_cost (records, &records->context_costs, row, column);

      self->active[context] |= activity;
      self->counts[context] =
          cg_cost_add (self->counts[context], records->context_counts.items[row]);
      if (n_points == NULL)
        self->own[context] = cg_cost_add (self->own[context], cost);
      else if (column != CG_NONE)
        cg_point_take (&self->own[context], &n_points[context], cost);
    }
}

/* Completes a context whose children are complete, and passes it on to its parent. */
static inline void
propagate (CgContextCosts *self, CgId context, CgId parent, CgPropagation propagation)
{
  self->inclusive[context] = propagation.adds_up
                                 ? cg_cost_add (self->inclusive[context], self->own[context])
                                 : CG_COST_UNKNOWN;
  if (!propagation.is_self)
    self->own[context] = CG_COST_UNKNOWN;
  if ((self->active[context] & CG_IS_UNCOUNTED) && self->counts[context] == 0)
    self->counts[context] = CG_COST_UNKNOWN;
  if (parent == CG_NONE)
    return;
  self->active[parent] |= self->active[context];
  if (propagation.reaches_caller)
    self->inclusive[parent] = cg_cost_add (self->inclusive[parent], self->inclusive[context]);
}

static CgContextCosts *
compute_recorded (const CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgContextCosts *self = alloc_costs (graph->profile);
  const CgPropagation propagation = cg_propagation_for (graph->profile, event);
  const guint8 *selected = g_bytes_get_data (parts, NULL);
  g_autofree guint8 *n_points = propagation.adds_up ? NULL : g_new0 (guint8, self->n_contexts);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  if (!propagation.adds_up)
    cg_costs_set_unknown (self->own, n_contexts);
  for (CgId part = 0; part < cg_profile_count_parts (graph->profile); part++)
    if (selected[part]
        && cg_call_graph_uses_contexts (graph, cg_profile_get_records (graph->profile, part)))
      add_rows (self, graph->profile, part, event, n_points);
  for (CgId context = n_contexts; context-- > 0;)
    propagate (self, context, contexts[context].parent, propagation);
  return self;
}

void
cg_part_contexts_init (CgPartContexts *self, CgProfile *profile)
{
  *self = (CgPartContexts){ .profile = profile, .costs = alloc_costs (profile) };
  cg_vector_reserve (&self->n_points, self->costs->n_contexts);
}

void
cg_part_contexts_clear (CgPartContexts *self)
{
  g_clear_pointer (&self->costs, cg_context_costs_free);
  cg_vector_clear (&self->contexts);
  cg_vector_clear (&self->n_points);
}

void
cg_part_contexts_fill (CgPartContexts *self, CgId part, CgId event)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);
  const CgPropagation propagation = cg_propagation_for (self->profile, event);
  CgContextCosts *costs = self->costs;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);

  while (self->contexts.length > 0)
    costs->active[self->contexts.items[--self->contexts.length]] = FALSE;
  /* From each row up to the first ancestor that is listed, turned round, keeps parents first. */
  for (gsize row = 0; row < records->contexts.length; row++)
    {
      const gsize first = self->contexts.length;

      for (CgId id = records->contexts.items[row]; id != CG_NONE && !costs->active[id];
           id = contexts[id].parent)
        {
          cg_vector_push (&self->contexts, id);
          costs->active[id] = TRUE;
          costs->own[id] = propagation.adds_up ? 0 : CG_COST_UNKNOWN;
          costs->inclusive[id] = costs->counts[id] = self->n_points.items[id] = 0;
        }
      if (self->contexts.length - first > 1)
        cg_sort_reverse (self->contexts.items + first, self->contexts.length - first);
    }
  add_rows (costs, self->profile, part, event, propagation.adds_up ? NULL : self->n_points.items);
  for (gsize i = self->contexts.length; i-- > 0;)
    propagate (costs, self->contexts.items[i], contexts[self->contexts.items[i]].parent,
               propagation);
}

static CgContextCosts *
compute_mean (const CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgContextCosts *self = compute_recorded (graph, parts, event);

  cg_context_costs_average_runs (self, graph->profile, parts);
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
    return compute_mean (graph, parts, event);

  self = alloc_costs (graph->profile);
  for (guint i = 0; i < n_terms; i++)
    {
      g_autoptr (CgContextCosts) input = compute_mean (graph, parts, terms[i].event);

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

/* @listed has @n contexts, or is NULL for the first @n. */
static void
add_contexts (CgFigures *figures, const CgContextCosts *costs, const CgId *listed, gsize n)
{
  const CgCallGraph *graph = figures->graph;
  const gboolean adds_up = cg_propagation_for (graph->profile, figures->event).adds_up;
  const CgId *call_of_context =
      graph->call_of_row + graph->first_row[cg_profile_count_parts (graph->profile)];
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  for (CgId i = 0; i < n; i++)
    {
      const CgId context = listed != NULL ? listed[i] : i;
      const CgId node = cg_call_graph_get_node (graph, contexts[context].function);
      const CgId call = call_of_context[context];
      const CgId cycle = graph->cycle_of[node];
      const CgCost inclusive = costs->inclusive[context];
      const guint8 uncounted = costs->active[context] & CG_IS_UNCOUNTED;

      if (!costs->active[context])
        continue;
      figures->node_flags[node] |= CG_NODE_ACTIVE | uncounted;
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

      figures->call_flags[call] |= CG_CALL_ACTIVE | CG_CALL_HAS_COST | uncounted;
      add_known (&figures->call_counts[call], costs->counts[context]);
      if (graph->context_flags[context] & CG_OUTERMOST_CALL)
        add_known (&figures->call_costs[call], inclusive);
    }
}

void
cg_figures_add_contexts (CgFigures *figures)
{
  g_autoptr (CgContextCosts) costs =
      compute_recorded (figures->graph, figures->parts, figures->event);

  add_contexts (figures, costs, NULL, costs->n_contexts);
}

void
cg_figures_add_part_contexts (CgFigures *figures, const CgPartContexts *contexts)
{
  add_contexts (figures, contexts->costs, contexts->contexts.items, contexts->contexts.length);
}
