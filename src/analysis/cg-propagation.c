#include "analysis/cg-propagation-private.h"

CgPropagation
cg_propagation_for (CgProfile *profile, CgId event)
{
  const CgEventKind kind = cg_event_type_get_kind (cg_profile_get_event (profile, event));

  return (CgPropagation){
    .is_self = kind != CG_EVENT_INCLUSIVE,
    .adds_up = kind != CG_EVENT_POINT,
    .reaches_caller = kind == CG_EVENT_SUMMED,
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

static void
sum_up_cycles (CgFigures *figures, gboolean adds_up)
{
  const CgCallGraph *graph = figures->graph;

  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    {
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (graph, &cycle, &n_members);

      figures->self[cycle] = adds_up ? 0 : CG_COST_UNKNOWN;
      for (CgId i = 0; i < n_members; i++)
        {
          cg_costs_add_scaled (&figures->self[cycle], &figures->self[members[i]], 1, 1);
          figures->node_flags[cycle] |= figures->node_flags[members[i]] & CG_NODE_ACTIVE;
        }
    }
  for (CgId call = 0; graph->n_cycles > 0 && call < graph->n_calls; call++)
    {
      const CgId cycle = graph->cycle_of[graph->callees[call]];

      if (cycle != CG_NONE && cycle != graph->cycle_of[graph->callers[call]])
        figures->called[cycle] = cg_cost_add (figures->called[cycle], figures->call_counts[call]);
    }
}

static CgFigures *
compute_recorded (CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgFigures *figures = cg_figures_alloc (graph, parts, event);
  const CgPropagation propagation = cg_propagation_for (graph->profile, event);
  const CgId n_nodes = cg_call_graph_count_nodes (graph);

  cg_figures_fill_from_rows (figures);
  if (graph->context_flags != NULL)
    cg_figures_add_contexts (figures);
  sum_up_cycles (figures, propagation.adds_up);

  for (CgId call = 0; call < graph->n_calls; call++)
    {
      if (!propagation.adds_up || !(figures->call_flags[call] & CG_CALL_HAS_COST))
        figures->call_costs[call] = CG_COST_UNKNOWN;
      figures->call_flags[call] &= (guint8) ~CG_CALL_HAS_COST;
    }
  if (!propagation.is_self)
    cg_costs_set_unknown (figures->self, n_nodes);
  if (!propagation.adds_up)
    {
      cg_costs_set_unknown (figures->inclusive, n_nodes);
      figures->total = CG_COST_UNKNOWN;
    }
  if (!cg_profile_has_call_counts (graph->profile))
    {
      cg_costs_set_unknown (figures->called, n_nodes);
      cg_costs_set_unknown (figures->call_counts, graph->n_calls);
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

CgFigures *
cg_figures_compute (CgCallGraph *graph, GBytes *parts, CgId event)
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

CgCostArray *
cg_part_compute_totals (CgProfile *profile, CgId part)
{
  const CgRecords *records = cg_profile_get_records (profile, part);
  const CgCostVector *costs =
      records->contexts.length > 0 ? &records->context_costs : &records->block_costs;
  CgCostArray *totals = cg_cost_array_new (cg_profile_count_events (profile));

  for (CgId event = 0; event < totals->length; event++)
    if (cg_propagation_for (profile, event).reaches_caller)
      totals->costs[event] = 0;
  for (gsize i = 0; i < costs->length; i += records->columns.length)
    for (gsize column = 0; column < records->columns.length; column++)
      {
        CgCost *total = &totals->costs[records->columns.items[column]];

        if (*total != CG_COST_UNKNOWN)
          *total = cg_cost_add (*total, costs->items[i + column]);
      }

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
  return totals;
}

CgCostArray *
cg_figures_compute_totals (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  CgCostArray *totals = cg_cost_array_new (cg_profile_count_events (profile));

  memset (totals->costs, 0, totals->length * sizeof (CgCost));
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (cg_figures_has_part (figures, part))
      {
        g_autoptr (CgCostArray) part_totals = cg_part_compute_totals (profile, part);

        cg_costs_add_scaled (totals->costs, part_totals->costs, totals->length, 1);
      }

  /* Totals that are not plain sums take the whole analysis. */
  for (CgId event = 0; event < totals->length; event++)
    if (totals->costs[event] == CG_COST_UNKNOWN)
      {
        g_autoptr (CgFigures) others = cg_figures_compute (figures->graph, figures->parts, event);

        totals->costs[event] = others->total;
      }
  return totals;
}
