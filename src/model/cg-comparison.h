/* Two sets of figures over one graph, and their differences. Immutable once it is filled, and then
 * shared between threads. */
#pragma once

#include "model/cg-figures.h"

typedef enum
{
  CG_BEFORE,
  CG_AFTER,
} CgSide;

typedef struct
{
  CgCost before;
  CgCost after;
} CgPair;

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
};

/* Makes @after the side after of an empty comparison, and lends that to be filled. */
CgComparison *cg_figures_add_comparison (CgFigures *after);

/* All of these take figures that have a comparison. */
CgPair cg_figures_get_pair (const CgFigures *self, CgId node, gboolean inclusive);
/* Both sides are unknown for a call whose cost may count things twice. */
CgPair cg_figures_get_call_pair (const CgFigures *self, CgId call);
/* "new", "gone" or NULL; untranslated. */
const char *cg_figures_get_status (const CgFigures *self, CgId node);

static inline CgCost
cg_pair_get_change (CgPair pair)
{
  return pair.before == CG_COST_UNKNOWN ? CG_COST_UNKNOWN
                                        : cg_cost_add_unless_unknown (pair.after, -pair.before);
}

/* The change as a part of the larger side: from -1, gone, to 1, new. 0 if it is unknown. */
double cg_pair_get_trend (CgPair pair);
