#include "model/cg-comparison.h"

#include <glib/gi18n.h>

static void
free_comparison (gpointer data)
{
  CgComparison *self = data;

  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      cg_figures_unref (self->sides[side].figures);
      g_free (self->sides[side].nodes);
    }
  cg_figures_unref (self->before);
  g_free (self->presence);
  g_free (self);
}

CgComparison *
cg_figures_add_comparison (CgFigures *after)
{
  after->free_comparison = free_comparison;
  return after->comparison = g_new0 (CgComparison, 1);
}

CgPair
cg_figures_get_pair (const CgFigures *self, CgId node, gboolean inclusive)
{
  const CgFigures *before = self->comparison->before;

  return inclusive ? (CgPair){ before->inclusive[node], self->inclusive[node] }
                   : (CgPair){ before->self[node], self->self[node] };
}

CgPair
cg_figures_get_call_pair (const CgFigures *self, CgId call)
{
  if (self->call_flags[call] & CG_CALL_REPEATS)
    return (CgPair){ CG_COST_UNKNOWN, CG_COST_UNKNOWN };
  return (CgPair){ self->comparison->before->call_costs[call], self->call_costs[call] };
}

const char *
cg_figures_get_status (const CgFigures *self, CgId node)
{
  const guint8 presence = self->comparison->presence[node];

  return presence == 1 << CG_AFTER ? N_ ("new") : presence == 1 << CG_BEFORE ? N_ ("gone") : NULL;
}

double
cg_pair_get_trend (CgPair pair)
{
  const CgCost change = cg_pair_get_change (pair);

  return change != CG_COST_UNKNOWN && change != 0 ? CLAMP (
             (double) change / MAX (cg_cost_weight (pair.before), cg_cost_weight (pair.after)), -1,
             1)
                                                  : 0;
}
