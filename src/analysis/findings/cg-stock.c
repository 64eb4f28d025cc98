/* The top functions, and the costs by owner. */
#include "analysis/findings/cg-inquiry.h"

/* In a profile with too many functions, the others are only judged for their self cost. */
#define LEAST_JUDGED_SHARE 0.001
/* With less than this, the user's code is not what the profile is about. */
#define LEAST_OWN_SHARE 0.05

static CgCost
get_least_top_cost (const CgFindings *result)
{
  return result->top.length < CG_MAX_TOP_FUNCTIONS ? 0 : cg_vector_last (&result->top).cost;
}

static void
offer (CgFindings *result, CgId function, CgCost cost)
{
  const CgTopFunction top = { function, cost };
  gsize i;

  if (cost <= get_least_top_cost (result))
    return;
  if (result->top.length < CG_MAX_TOP_FUNCTIONS)
    cg_vector_push (&result->top, top);
  for (i = result->top.length - 1; i > 0 && result->top.items[i - 1].cost < cost; i--)
    result->top.items[i] = result->top.items[i - 1];
  result->top.items[i] = top;
}

static void
list_own_functions (CgInquiry *self)
{
  const CgFigures *figures = self->figures;
  const CgCost heavy = self->graph->n_functions > CG_MAX_JUDGED_FUNCTIONS
                           ? cg_cost_scale (figures->total, LEAST_JUDGED_SHARE)
                           : 0;
  CgCost least = 0;

  for (CgId function = 0; function < self->graph->n_functions; function++)
    {
      const CgCost inclusive = cg_figures_get_cost (figures, function);

      if ((figures->self[function] > least || inclusive > MAX (least, heavy))
          && cg_ownership_is_mine (self->ownership, function))
        {
          offer (self->result, function, cg_charges_get (self->charges, function));
          least = get_least_top_cost (self->result);
        }
    }
}

static void
sum_by_owner (CgInquiry *self)
{
  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (self->figures->self[function] > 0)
      {
        CgCost *sum = &self->result->by_owner[cg_ownership_get_owner (self->ownership, function)];

        *sum = cg_cost_add (*sum, self->figures->self[function]);
      }
}

void
cg_inquiry_take_stock (CgInquiry *self)
{
  CgFindings *result = self->result;
  CgCost others = 0;

  if (self->charges == NULL)
    return;
  if (self->graph->n_functions <= CG_MAX_JUDGED_FUNCTIONS || self->charges->charged != NULL)
    sum_by_owner (self);
  for (CgOwner owner = CG_OWNER_LIBRARY; owner < CG_N_OWNERS; owner++)
    others = cg_cost_add (others, result->by_owner[owner]);
  list_own_functions (self);
  result->top_is_mine =
      result->top.length > 0
      && (cg_figures_get_share (self->figures, result->top.items[0].cost) >= CG_LEAST_SHARE
          || cg_figures_get_share (self->figures, others) <= 1 - LEAST_OWN_SHARE);
  if (result->top_is_mine)
    return;
  result->top.length = 0;
  for (CgId function = 0; function < self->graph->n_functions; function++)
    offer (result, function, self->figures->self[function]);
}
