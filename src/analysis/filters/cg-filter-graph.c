/* Without stacks a filter is an estimate: a function is taken to do the same for each of its
 * callers, in proportion to what the caller spent in it. Callgrind's recursion levels and caller
 * chains are kept apart throughout, which makes that truer. */
#include "analysis/filters/cg-filtering-private.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/graph/cg-graph-builder.h"
#include "analysis/ranking/cg-order.h"

static const CgFigures *
get_figures (const CgSheets *self, gsize sheet)
{
  return self->figures->pdata[sheet < self->events.length ? sheet : 0];
}

static CgCost
or_zero (CgCost cost)
{
  return cost != CG_COST_UNKNOWN ? cost : 0;
}

CgCost
cg_sheets_get_self (const CgSheets *self, gsize sheet, CgId function)
{
  return or_zero (get_figures (self, sheet)->self[function]);
}

CgCost
cg_sheets_get_call (const CgSheets *self, gsize sheet, CgId call)
{
  return or_zero (sheet < self->events.length ? get_figures (self, sheet)->call_costs[call]
                                              : get_figures (self, sheet)->call_counts[call]);
}

gboolean
cg_sheets_have_function (const CgSheets *self, CgId function)
{
  return (get_figures (self, 0)->node_flags[function] & CG_NODE_ACTIVE) != 0;
}

gboolean
cg_sheets_have_call (const CgSheets *self, CgId call)
{
  return (get_figures (self, 0)->call_flags[call] & CG_CALL_ACTIVE) != 0;
}

CgCost *
cg_sheets_emit_function (const CgSheets *self, CgId function, const double *fractions)
{
  CgCost *costs = cg_vector_extend (&self->out->block_costs, self->events.length);

  cg_vector_push (&self->out->block_functions, function);
  cg_vector_push (&self->out->block_starts, 0);
  for (gsize sheet = 0; sheet < self->events.length; sheet++)
    costs[sheet] = cg_cost_scale (cg_sheets_get_self (self, sheet, function),
                                  fractions != NULL ? fractions[sheet] : 1);
  return costs;
}

void
cg_sheets_emit_call (const CgSheets *self, CgId caller, CgId call, const double *fractions)
{
  cg_vector_push (&self->out->callers, caller);
  cg_vector_push (&self->out->callees, self->graph->callees[call]);
  for (gsize sheet = 0; sheet < self->n_sheets; sheet++)
    {
      CgCostVector *column =
          sheet < self->events.length ? &self->out->call_costs : &self->out->call_counts;

      cg_vector_push (column, cg_cost_scale (cg_sheets_get_call (self, sheet, call),
                                             fractions != NULL ? fractions[sheet] : 1));
    }
}

void
cg_inflow_init (CgInflow *self, const CgSheets *sheets)
{
  const gsize n_nodes = cg_call_graph_count_nodes (sheets->graph);

  *self = (CgInflow){ sheets, g_new0 (double, n_nodes * sheets->n_sheets), g_new0 (CgId, n_nodes) };
}

void
cg_inflow_clear (CgInflow *self)
{
  g_clear_pointer (&self->sums, g_free);
  g_clear_pointer (&self->n_calls, g_free);
}

void
cg_inflow_add (CgInflow *self, CgId group, CgId call)
{
  self->n_calls[group]++;
  for (gsize sheet = 0; sheet < self->sheets->n_sheets; sheet++)
    self->sums[group * self->sheets->n_sheets + sheet] +=
        (double) cg_sheets_get_call (self->sheets, sheet, call);
}

double
cg_inflow_get_share (const CgInflow *self, CgId group, CgId call, gsize sheet)
{
  const double *sums = self->sums + group * self->sheets->n_sheets;

  if (sums[sheet] == 0)
    sheet = self->sheets->n_sheets - 1;
  return sums[sheet] != 0 ? (double) cg_sheets_get_call (self->sheets, sheet, call) / sums[sheet]
                          : 1.0 / self->n_calls[group];
}

typedef struct
{
  const CgSheets *sheets;
  const CgInflow *inflow;
  double *fractions; /* for each node and sheet, how much of it runs under the focus */
  guint8 *is_reached;
} Focus;

static void
emit_focused (const Focus *focus, CgId node, CgId function)
{
  const CgSheets *sheets = focus->sheets;
  const CgCallGraph *graph = sheets->graph;
  const double *fractions = focus->fractions + node * sheets->n_sheets;

  cg_sheets_emit_function (sheets, function, fractions);
  for (CgId call = graph->first_call[function]; call < graph->first_call[function + 1]; call++)
    {
      const CgId callee = cg_call_graph_collapse (graph, graph->callees[call]);

      if (!cg_sheets_have_call (sheets, call))
        continue;
      cg_sheets_emit_call (sheets, function, call, fractions);
      focus->is_reached[callee] = TRUE;
      for (gsize sheet = 0; callee != node && sheet < sheets->n_sheets; sheet++)
        focus->fractions[callee * sheets->n_sheets + sheet] +=
            fractions[sheet] * cg_inflow_get_share (focus->inflow, callee, call, sheet);
    }
}

static void
focus_graph (const CgFiltering *filtering, const CgSheets *sheets)
{
  const CgCallGraph *graph = sheets->graph;
  g_autofree double *fractions =
      g_new0 (double, cg_call_graph_count_nodes (graph) * sheets->n_sheets);
  g_autofree guint8 *is_reached = g_new0 (guint8, cg_call_graph_count_nodes (graph));
  g_auto (CgInflow) inflow = { 0 };
  const Focus focus = { sheets, &inflow, fractions, is_reached };

  cg_inflow_init (&inflow, sheets);
  for (CgId call = 0; call < graph->n_calls; call++)
    if (cg_sheets_have_call (sheets, call) && !cg_call_graph_is_recursive (graph, call))
      cg_inflow_add (&inflow, cg_call_graph_collapse (graph, graph->callees[call]), call);

  for (gsize position = 0; position < sheets->order.length; position++)
    {
      const CgId node = sheets->order.items[position];
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

      for (CgId i = 0; i < n_members; i++)
        for (gsize sheet = 0; filtering->marked[members[i]] && sheet < sheets->n_sheets; sheet++)
          {
            fractions[node * sheets->n_sheets + sheet] = 1;
            is_reached[node] = TRUE;
          }
      for (CgId i = 0; is_reached[node] && i < n_members; i++)
        if (cg_sheets_have_function (sheets, members[i]))
          emit_focused (&focus, node, members[i]);
    }
}

void
cg_filter_graph (const CgFiltering *self)
{
  g_autoptr (CgCallGraph) graph = cg_call_graph_build (self->profile, TRUE);
  g_autoptr (GPtrArray) figures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_figures_unref);
  const guint8 *selected = g_bytes_get_data (self->parts, NULL);
  CgSheets sheets = { .graph = graph, .figures = figures };

  for (CgId event = 0; event < cg_profile_count_events (self->profile); event++)
    if (cg_event_type_get_kind (cg_profile_get_event (self->profile, event)) == CG_EVENT_SUMMED)
      cg_vector_push (&sheets.events, event);
  for (gsize sheet = 0; sheet < MAX (sheets.events.length, 1); sheet++)
    g_ptr_array_add (figures, cg_figures_compute (
                                  graph, self->parts,
                                  sheet < sheets.events.length ? sheets.events.items[sheet] : 0));
  sheets.n_sheets = sheets.events.length + 1;
  cg_order_callers_first (graph, &sheets.order);

  /* The figures are sums over the selected parts, and all go into the first of them. */
  for (CgId part = 0; part < cg_profile_count_parts (self->profile); part++)
    {
      CgRecords *records = cg_filtering_begin_part (self, part, &sheets.events);

      if (!selected[part] || sheets.out != NULL)
        continue;
      sheets.out = records;
      (self->kind == CG_FILTER_FOCUS ? focus_graph : cg_fold_graph) (self, &sheets);
    }
  cg_vector_clear (&sheets.events);
  cg_vector_clear (&sheets.order);
}
