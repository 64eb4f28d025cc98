/* The two sides of figures that belong to a comparison, and their differences. These only read
 * immutable figures, so any thread may call them. */
#pragma once

#include "model/cg-figures.h"

typedef struct
{
  CgCost before;
  CgCost after;
} CgPair;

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
