#include "model/cg-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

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
  g_clear_pointer (&self->noise, cg_noise_free);
  g_free (self->presence);
  g_free (self);
}

CgComparison *
cg_figures_add_comparison (CgFigures *after)
{
  after->free_comparison = free_comparison;
  return after->comparison = g_new0 (CgComparison, 1);
}

gboolean
cg_figures_have_runs (const CgFigures *self)
{
  return self->comparison != NULL && self->comparison->noise != NULL
         && self->comparison->noise->has_runs;
}

CgPair
cg_figures_get_total_pair (const CgFigures *self)
{
  const CgComparison *comparison = self->comparison;
  const CgPair pair = { comparison->sides[CG_BEFORE].total, comparison->sides[CG_AFTER].total,
                        CG_VERDICT_NONE };

  return comparison->noise != NULL
             ? cg_noise_judge (comparison->noise, pair, cg_noise_get_total_p (comparison->noise))
             : pair;
}

static CgPair
get_costs (const CgFigures *self, CgId node, gboolean inclusive)
{
  const CgFigures *before = self->comparison->before;

  return inclusive ? (CgPair){ before->inclusive[node], self->inclusive[node], CG_VERDICT_NONE }
                   : (CgPair){ before->self[node], self->self[node], CG_VERDICT_NONE };
}

static double
get_piece_p (const CgFigures *self, CgId node, gboolean inclusive, CgPair piece)
{
  const CgNoise *noise = self->comparison->noise;

  if (noise == NULL)
    return NAN;
  if (node < self->graph->n_functions)
    return cg_noise_get_piece_p (noise, node, inclusive, get_costs (self, node, inclusive), piece);
  /* The root of a tree must agree with the total. */
  if (!noise->by_share && piece.before == self->comparison->before->total
      && piece.after == self->total)
    return cg_noise_get_total_p (noise);
  return cg_noise_get_piece_p (noise, CG_NONE, inclusive, piece, piece);
}

CgPair
cg_figures_judge_pair (const CgFigures *self, CgId node, gboolean inclusive, CgPair pair)
{
  return self->comparison->noise != NULL ? cg_noise_judge (
             self->comparison->noise, pair, get_piece_p (self, node, inclusive, pair))
                                         : pair;
}

CgPair
cg_figures_get_pair (const CgFigures *self, CgId node, gboolean inclusive)
{
  return cg_figures_judge_pair (self, node, inclusive, get_costs (self, node, inclusive));
}

double
cg_figures_get_p (const CgFigures *self, CgId node, gboolean inclusive)
{
  return get_piece_p (self, node, inclusive, get_costs (self, node, inclusive));
}

double
cg_figures_get_margin (const CgFigures *self, CgId node, gboolean inclusive, CgSide side)
{
  return cg_figures_have_runs (self) && node < self->graph->n_functions
             ? self->comparison->noise->spreads[inclusive != FALSE][node].margins[side]
             : NAN;
}

CgPair
cg_figures_get_call_pair (const CgFigures *self, CgId call)
{
  if (self->call_flags[call] & CG_CALL_REPEATS)
    return (CgPair){ CG_COST_UNKNOWN, CG_COST_UNKNOWN, CG_VERDICT_NONE };
  return cg_figures_judge_pair (self, self->graph->callees[call], TRUE,
                                (CgPair){ self->comparison->before->call_costs[call],
                                          self->call_costs[call], CG_VERDICT_NONE });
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

  if (change == CG_COST_UNKNOWN || change == 0 || cg_pair_is_noise (pair))
    return 0;
  return CLAMP ((double) change / MAX (cg_cost_weight (pair.before), cg_cost_weight (pair.after)),
                -1, 1);
}
