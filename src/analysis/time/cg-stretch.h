/* Finds a stretch of time that is unlike the rest of the run: one in which a function takes a large
 * share of the cost that it has nowhere else, while the run before and after it is much the same.
 * So start-up, shutdown and the phases of a pipeline do not count. */
#pragma once

#include "model/cg-figures.h"

typedef struct
{
  CgRange range;
  CgId node;
  CgCost cost; /* of the function in the range, inclusive, in the weights of the figures */
  double share_inside;
  double share_outside;
} CgStretch;

/* @whole are figures of the whole run. Returns FALSE if there is no such stretch, or no times.
 * Reads every sample of the selected parts, on any thread. */
gboolean cg_find_unusual_stretch (const CgFigures *whole, CgStretch *stretch);
