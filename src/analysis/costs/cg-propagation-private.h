#pragma once

#include "analysis/costs/cg-propagation.h"

/* Set on a call while figures are computed, once any row has given it a cost. */
#define CG_CALL_HAS_COST (1 << 7)

/* The propagation filter: what the kind of a recorded event allows its stored values to do. */
typedef struct
{
  gboolean is_self;        /* they are self costs */
  gboolean adds_up;        /* several of them may be added, and they make an inclusive cost */
  gboolean reaches_caller; /* a caller's inclusive cost is made from them */
} CgPropagation;

CgPropagation cg_propagation_for (CgProfile *profile, CgId event);

/* Takes a value that may not be added: the first one stays, and a second makes it unknown. */
static inline void
cg_point_take (CgCost *point, guint8 *n_taken, CgCost value)
{
  *point = *n_taken == 0 ? value : CG_COST_UNKNOWN;
  *n_taken = 1;
}

static inline CgCost
cg_records_get_cost (const CgRecords *records, const CgCostVector *costs, gsize row, CgId column)
{
  return column != CG_NONE ? costs->items[row * records->columns.length + column] : 0;
}

/* @sums[i] += @factor × @costs[i], where unknown spreads. */
void cg_costs_add_scaled (CgCost *sums, const CgCost *costs, gsize n, CgCost factor);
/* @results[i] is the expression of @event for the @inputs[…][i]. */
void cg_costs_evaluate (CgEventType *event, CgCost *results, const CgCost *const *inputs,
                        guint n_inputs, gsize n);
void cg_costs_set_unknown (CgCost *costs, gsize n);

/* Fills zeroed figures from the blocks and calls of the selected parts that use no contexts. */
void cg_figures_fill_from_rows (CgFigures *figures);
/* Adds the selected parts that do use contexts. */
void cg_figures_add_contexts (CgFigures *figures);
