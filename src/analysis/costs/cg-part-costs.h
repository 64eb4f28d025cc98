/* One function's inclusive cost in every part, selected or not. Immutable. */
#pragma once

#include "model/cg-figures.h"

typedef struct
{
  CgProfile *profile;
  CgId event;
  guint n_parts;
  CgCost *costs; /* may be unknown */
  /* Over the known ones; unknown if there are none */
  CgCost minimum;
  CgCost mean;
  CgCost maximum;
} CgPartCosts;

/* @profile is the one without filters. With CG_NONE for @node, the costs are the parts' totals. */
CgPartCosts *cg_part_costs_new (CgProfile *profile, const CgFigures *figures, CgId node);
CgPartCosts *cg_part_costs_ref (CgPartCosts *self);
void cg_part_costs_unref (CgPartCosts *self);
/* How far the maximum is above the mean, as a fraction of the mean, or NAN. */
double cg_part_costs_get_imbalance (const CgPartCosts *self);
