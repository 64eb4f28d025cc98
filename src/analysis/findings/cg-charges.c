#include "analysis/findings/cg-charges-private.h"

gboolean
cg_figures_can_be_charged (const CgFigures *figures)
{
  CgEventType *event = cg_figures_get_event_type (figures);
  CgCost signs = 0;

  if (figures->total <= 0 || cg_cost_is_saturated (figures->total) || cg_event_type_is_ratio (event)
      || cg_event_type_get_kind (event) == CG_EVENT_POINT)
    return FALSE;
  /* An unknown cost is negative, too. */
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    signs |= figures->self[function];
  return signs >= 0 && figures->graph->n_functions > 0;
}

CgCharges *
cg_charges_new (const CgFigures *figures, const CgOwnership *ownership)
{
  CgCharges *self = g_new0 (CgCharges, 1);

  self->figures = figures;
  self->ownership = ownership;
  if (cg_figures_have_stacks (figures))
    cg_charges_sum_stacks (self);
  else
    self->kept = g_new0 (double, cg_call_graph_count_nodes (figures->graph));
  return self;
}

void
cg_charges_free (CgCharges *self)
{
  g_clear_pointer (&self->context_costs, cg_context_costs_free);
  g_free (self->charged);
  g_free (self->entries);
  g_free (self->callees);
  g_free (self->kept);
  g_free (self);
}

CgCost
cg_charges_get (CgCharges *self, CgId function)
{
  const CgId *first_incoming = self->figures->graph->first_incoming;
  CgChargeDetail detail;

  if (self->charged != NULL)
    return self->charged[function];
  if (cg_ownership_is_mine (self->ownership, function))
    return cg_charges_follow_calls (self, function, &detail);
  return first_incoming[function] == first_incoming[function + 1] ? self->figures->self[function]
                                                                  : 0;
}

CgChargeDetail
cg_charges_explain (CgCharges *self, CgId function)
{
  CgChargeDetail detail;

  if (self->charged != NULL)
    return cg_charges_explain_stacks (self, function);
  cg_charges_follow_calls (self, function, &detail);
  return detail;
}
