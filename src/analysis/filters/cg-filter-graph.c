/* Without stacks a filter is an estimate: a function is taken to do the same for each of its
 * callers, in proportion to what the caller spent in it. Callgrind's recursion levels and caller
 * chains are kept apart throughout, which makes that truer. */
#include "analysis/filters/cg-filtering-private.h"

#include "analysis/cg-graph-builder.h"
#include "analysis/cg-order.h"
#include "analysis/cg-propagation.h"

static const CgFigures *
get_figures (const CgLanes *self, gsize lane)
{
  return self->figures->pdata[lane < self->events.length ? lane : 0];
}

static CgCost
or_zero (CgCost cost)
{
  return cost != CG_COST_UNKNOWN ? cost : 0;
}

CgCost
cg_lanes_get_self (const CgLanes *self, gsize lane, CgId function)
{
  return or_zero (get_figures (self, lane)->self[function]);
}

CgCost
cg_lanes_get_call (const CgLanes *self, gsize lane, CgId call)
{
  return or_zero (lane < self->events.length ? get_figures (self, lane)->call_costs[call]
                                             : get_figures (self, lane)->call_counts[call]);
}

gboolean
cg_lanes_have_function (const CgLanes *self, CgId function)
{
  return (get_figures (self, 0)->node_flags[function] & CG_NODE_ACTIVE) != 0;
}

gboolean
cg_lanes_have_call (const CgLanes *self, CgId call)
{
  return (get_figures (self, 0)->call_flags[call] & CG_CALL_ACTIVE) != 0;
}

CgCost *
cg_lanes_emit_function (const CgLanes *self, CgId function, const double *fractions)
{
  CgCost *costs = cg_vector_extend (&self->out->block_costs, self->events.length);

  cg_vector_push (&self->out->block_functions, function);
  cg_vector_push (&self->out->block_starts, 0);
  for (gsize lane = 0; lane < self->events.length; lane++)
    costs[lane] = cg_cost_scale (cg_lanes_get_self (self, lane, function),
                                 fractions != NULL ? fractions[lane] : 1);
  return costs;
}

void
cg_lanes_emit_call (const CgLanes *self, CgId caller, CgId call, const double *fractions)
{
  cg_vector_push (&self->out->callers, caller);
  cg_vector_push (&self->out->callees, self->graph->callees[call]);
  for (gsize lane = 0; lane < self->n_lanes; lane++)
    {
      CgCostVector *column =
          lane < self->events.length ? &self->out->call_costs : &self->out->call_counts;

      cg_vector_push (column, cg_cost_scale (cg_lanes_get_call (self, lane, call),
                                             fractions != NULL ? fractions[lane] : 1));
    }
}

void
cg_inflow_init (CgInflow *self, const CgLanes *lanes)
{
  const gsize n_nodes = cg_call_graph_count_nodes (lanes->graph);

  *self = (CgInflow){ lanes, g_new0 (double, n_nodes * lanes->n_lanes), g_new0 (CgId, n_nodes) };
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
  for (gsize lane = 0; lane < self->lanes->n_lanes; lane++)
    self->sums[group * self->lanes->n_lanes + lane] +=
        (double) cg_lanes_get_call (self->lanes, lane, call);
}

double
cg_inflow_get_share (const CgInflow *self, CgId group, CgId call, gsize lane)
{
  const double *sums = self->sums + group * self->lanes->n_lanes;

  if (sums[lane] == 0)
    lane = self->lanes->n_lanes - 1;
  return sums[lane] != 0 ? (double) cg_lanes_get_call (self->lanes, lane, call) / sums[lane]
                         : 1.0 / self->n_calls[group];
}

typedef struct
{
  const CgLanes *lanes;
  const CgInflow *inflow;
  double *fractions; /* for each node and lane, how much of it runs under the focus */
  guint8 *is_reached;
} Focus;

static void
emit_focused (const Focus *focus, CgId node, CgId function)
{
  const CgLanes *lanes = focus->lanes;
  const CgCallGraph *graph = lanes->graph;
  const double *fractions = focus->fractions + node * lanes->n_lanes;

  cg_lanes_emit_function (lanes, function, fractions);
  for (CgId call = graph->first_call[function]; call < graph->first_call[function + 1]; call++)
    {
      const CgId callee = cg_call_graph_collapse (graph, graph->callees[call]);

      if (!cg_lanes_have_call (lanes, call))
        continue;
      cg_lanes_emit_call (lanes, function, call, fractions);
      focus->is_reached[callee] = TRUE;
      for (gsize lane = 0; callee != node && lane < lanes->n_lanes; lane++)
        focus->fractions[callee * lanes->n_lanes + lane] +=
            fractions[lane] * cg_inflow_get_share (focus->inflow, callee, call, lane);
    }
}

static void
focus_graph (const CgFiltering *filtering, const CgLanes *lanes)
{
  const CgCallGraph *graph = lanes->graph;
  g_autofree double *fractions =
      g_new0 (double, cg_call_graph_count_nodes (graph) * lanes->n_lanes);
  g_autofree guint8 *is_reached = g_new0 (guint8, cg_call_graph_count_nodes (graph));
  g_auto (CgInflow) inflow = { 0 };
  const Focus focus = { lanes, &inflow, fractions, is_reached };

  cg_inflow_init (&inflow, lanes);
  for (CgId call = 0; call < graph->n_calls; call++)
    if (cg_lanes_have_call (lanes, call) && !cg_call_graph_is_recursive (graph, call))
      cg_inflow_add (&inflow, cg_call_graph_collapse (graph, graph->callees[call]), call);

  for (gsize position = 0; position < lanes->order.length; position++)
    {
      const CgId node = lanes->order.items[position];
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

      for (CgId i = 0; i < n_members; i++)
        for (gsize lane = 0; filtering->marked[members[i]] && lane < lanes->n_lanes; lane++)
          {
            fractions[node * lanes->n_lanes + lane] = 1;
            is_reached[node] = TRUE;
          }
      for (CgId i = 0; is_reached[node] && i < n_members; i++)
        if (cg_lanes_have_function (lanes, members[i]))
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
  CgLanes lanes = { .graph = graph, .figures = figures };

  for (CgId event = 0; event < cg_profile_count_events (self->profile); event++)
    if (cg_event_type_get_kind (cg_profile_get_event (self->profile, event)) == CG_EVENT_SUMMED)
      cg_vector_push (&lanes.events, event);
  for (gsize lane = 0; lane < MAX (lanes.events.length, 1); lane++)
    g_ptr_array_add (
        figures, cg_figures_compute (graph, self->parts,
                                     lane < lanes.events.length ? lanes.events.items[lane] : 0));
  lanes.n_lanes = lanes.events.length + 1;
  cg_order_callers_first (graph, &lanes.order);

  /* The figures are sums over the selected parts, and all go into the first of them. */
  for (CgId part = 0; part < cg_profile_count_parts (self->profile); part++)
    {
      CgRecords *records = cg_filtering_begin_part (self, part, &lanes.events);

      if (!selected[part] || lanes.out != NULL)
        continue;
      lanes.out = records;
      (self->kind == CG_FILTER_FOCUS ? focus_graph : cg_fold_graph) (self, &lanes);
    }
  cg_vector_clear (&lanes.events);
  cg_vector_clear (&lanes.order);
}
