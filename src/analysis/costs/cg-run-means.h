/* Turns sums over the selected parts into means over their runs, rounded to stored units. Nothing
 * changes where the parts are of one run. Any thread may call these on what it has not shared yet.
 */
#pragma once

#include "analysis/costs/cg-propagation.h"

/* Rounds to the nearest. What is unknown stays so. */
static inline CgCost
cg_cost_divide (CgCost cost, CgCost n_runs)
{
  return cost != CG_COST_UNKNOWN ? cost / n_runs + 2 * (cost % n_runs) / n_runs : cost;
}

/* @figures are of a recorded event. */
void cg_figures_average_runs (CgFigures *figures);
void cg_context_costs_average_runs (CgContextCosts *costs, CgProfile *profile, GBytes *parts);
