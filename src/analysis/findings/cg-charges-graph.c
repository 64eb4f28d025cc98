/* A call out of the user's code is charged with the share of its callee's cost that stays outside
 * that code: all of it for strcmp, but not what qsort spends in the user's comparison. The share
 * follows from those of the callee's callees, depth first.
 *
 * A cycle without a function of the user's counts as one function. In any other, calls that stay in
 * the cycle are not followed, as their costs repeat; the charge is then too low, never too high. */
#include "analysis/findings/cg-charges-private.h"

#define IS_MIXED (-1.0)
#define IS_FOREIGN (-2.0)

/* A cycle is looked through once. Its entry in `kept` holds the answer until it holds a share. */
static CgId
find_unit (CgCharges *self, CgId function)
{
  const CgId node = cg_call_graph_collapse (self->figures->graph, function);

  if (node != function && self->kept[node] == 0)
    {
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (self->figures->graph, &node, &n_members);

      self->kept[node] = IS_FOREIGN;
      for (CgId i = 0; i < n_members && self->kept[node] == IS_FOREIGN; i++)
        if (cg_ownership_is_mine (self->ownership, members[i]))
          self->kept[node] = IS_MIXED;
    }
  return self->kept[node] == IS_MIXED ? function : node;
}

static gboolean
leads_outside (const CgCharges *self, CgId call)
{
  return self->figures->call_costs[call] > 0
         && !cg_ownership_is_mine (self->ownership, self->figures->graph->callees[call]);
}

/* What the callers of a member of a mixed cycle record, which may be more than it costs. */
static double
sum_incoming (const CgFigures *figures, CgId function)
{
  const CgCallGraph *graph = figures->graph;
  double sum = 0;

  for (CgId i = graph->first_incoming[function]; i < graph->first_incoming[function + 1]; i++)
    if (graph->callers[graph->incoming[i]] != function)
      sum += cg_cost_weight (figures->call_costs[graph->incoming[i]]);
  return sum;
}

/* Works out the share of @unit, or else pushes the units that it still needs. */
static void
visit (CgCharges *self, CgId unit, CgIdVector *pending)
{
  const CgFigures *figures = self->figures;
  const CgCallGraph *graph = figures->graph;
  const gsize n_pending = pending->length;
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (graph, &unit, &n_members);
  double whole = cg_cost_weight (figures->inclusive[unit]);
  double kept = 0;

  for (CgId i = 0; i < n_members; i++)
    {
      kept += (double) figures->self[members[i]];
      for (CgId call = graph->first_call[members[i]]; call < graph->first_call[members[i] + 1];
           call++)
        if (leads_outside (self, call) && !cg_call_graph_is_recursive (graph, call))
          {
            const CgId callee = find_unit (self, graph->callees[call]);

            if (self->kept[callee] < 1)
              cg_vector_push (pending, callee);
            kept += (double) figures->call_costs[call] * (self->kept[callee] - 1);
          }
    }
  if (cg_call_graph_collapse (graph, members[0]) != unit)
    whole = MAX (whole, sum_incoming (figures, unit));
  if (pending->length == n_pending)
    self->kept[unit] = 1 + (whole > kept ? kept / whole : 1);
}

static double
get_kept_share (CgCharges *self, CgId function)
{
  const CgId unit = find_unit (self, function);
  g_auto (CgIdVector) pending = { 0 };

  if (self->kept[unit] < 1)
    cg_vector_push (&pending, unit);
  while (pending.length > 0)
    if (self->kept[cg_vector_last (&pending)] >= 1)
      pending.length--;
    else
      visit (self, cg_vector_last (&pending), &pending);
  return self->kept[unit] - 1;
}

CgCost
cg_charges_follow_calls (CgCharges *self, CgId function, CgChargeDetail *detail)
{
  const CgFigures *figures = self->figures;
  const CgCallGraph *graph = figures->graph;
  CgCost charge = figures->self[function];
  CgCost shared_out = 0;

  *detail = (CgChargeDetail){ .callee = CG_NONE };
  for (CgId call = graph->first_call[function]; call < graph->first_call[function + 1]; call++)
    if (leads_outside (self, call))
      {
        const double share = get_kept_share (self, graph->callees[call]);
        const CgCost cost = cg_cost_scale (figures->call_costs[call], share);

        charge = cg_cost_add (charge, cost);
        shared_out = cg_cost_add (shared_out, share < 1 ? cost : 0);
        if (cost > detail->callee_cost)
          {
            detail->callee = graph->callees[call];
            detail->callee_cost = cost;
          }
      }
  detail->is_estimate = shared_out > charge / 20;
  return MIN (charge, figures->total);
}
