/* All callers or all callees of a function, at any distance, each with the cost that it shares
 * with that function, counted once. Any thread may make one, and then it is immutable. */
#pragma once

#include "analysis/trees/cg-places.h"

typedef struct
{
  CgFigures *figures;
  gboolean estimated;
  CgIdVector functions; /* the most expensive first */
  /* For each function of the graph: the cost of the stacks on which the one calls the other, each
   * counted once, and the fewest calls between them. */
  CgCost *costs;
  CgId *distances;
  CgCost *costs_before; /* only in a comparison */
} CgReach;

/* @places must have been made with CG_PLACES_MERGED. */
CgReach *cg_reach_new (const CgPlaces *places, CgId node, CgDirection direction);
void cg_reach_free (CgReach *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgReach, cg_reach_free)
