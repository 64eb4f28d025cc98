/* Two sets of figures over one graph, and their differences. Immutable once it is filled, and then
 * shared between threads. */
#pragma once

#include "model/cg-figures.h"
#include "model/cg-noise.h"

typedef enum
{
  CG_BEFORE,
  CG_AFTER,
} CgSide;

/* A side as it was worked out alone, which is what keeps its figures exact. */
typedef struct
{
  CgFigures *figures;
  CgId *nodes;   /* for each of its nodes, the one in the common graph */
  double factor; /* from its stored costs to the common ones */
  CgCost total;  /* in those, and not scaled to shares */
} CgComparedSide;

/* It belongs to the figures of the side after. Their weights are the sum of both sides. */
struct _CgComparison
{
  CgFigures *before;
  CgComparedSide sides[2];
  CgSide own_side;           /* the profile that was opened, whose ids the common graph keeps */
  gboolean by_share;         /* the side before is scaled to the same total */
  guint8 *presence;          /* for each node, a bit for each side that has it */
  double largest_changes[2]; /* of a function's self and inclusive cost */
  CgNoise *noise;            /* NULL without runs or sample counts */
};

/* Makes @after the side after of an empty comparison, and lends that to be filled. */
CgComparison *cg_figures_add_comparison (CgFigures *after);

/* Whether they are of a comparison whose files were read as runs. */
gboolean cg_figures_have_runs (const CgFigures *self);

/* All of these take figures that have a comparison, and their pairs have a verdict. */
CgPair cg_figures_get_total_pair (const CgFigures *self);
CgPair cg_figures_get_pair (const CgFigures *self, CgId node, gboolean inclusive);
/* Both sides are unknown for a call whose cost may count things twice. */
CgPair cg_figures_get_call_pair (const CgFigures *self, CgId call);
/* For a piece of a node's cost, such as a line or a row of a tree. @node may be CG_NONE. */
CgPair cg_figures_judge_pair (const CgFigures *self, CgId node, gboolean inclusive, CgPair pair);
/* The chance that noise alone explains a node's change, or NAN. See cg-noise.h. */
double cg_figures_get_p (const CgFigures *self, CgId node, gboolean inclusive);
/* Half of the 95% interval of a function's mean on one side, or NAN. */
double cg_figures_get_margin (const CgFigures *self, CgId node, gboolean inclusive, CgSide side);
/* "new", "gone" or NULL; untranslated. */
const char *cg_figures_get_status (const CgFigures *self, CgId node);

static inline CgCost
cg_pair_get_change (CgPair pair)
{
  return pair.before == CG_COST_UNKNOWN ? CG_COST_UNKNOWN
                                        : cg_cost_add_unless_unknown (pair.after, -pair.before);
}

/* Whether its change, if it has one, may be noise. Such a change is shown in grey. */
static inline gboolean
cg_pair_is_noise (CgPair pair)
{
  return pair.verdict == CG_VERDICT_SAME || pair.verdict == CG_VERDICT_UNDECIDED;
}

/* The change as a part of the larger side: from -1, gone, to 1, new. 0 if it is unknown or noise.
 */
double cg_pair_get_trend (CgPair pair);
