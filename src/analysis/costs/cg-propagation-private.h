/* The rules that the code for figures shares with the filters and with lines. Nothing here keeps
 * state of its own, and each object belongs to one thread. */
#pragma once

#include "analysis/costs/cg-propagation.h"

/* Set on a call while figures are computed, once any row has given it a cost. */
#define CG_CALL_HAS_COST (1 << 7)
/* Likewise on a node or call that appears in a part without call counts. */
#define CG_IS_UNCOUNTED (1 << 6)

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

/* The same for a block. Its sum means nothing, so it is unknown unless the block is a single value.
 */
void cg_point_take_block (CgCost *point, guint8 *n_taken, const CgSymbols *symbols,
                          const CgRecords *records, gsize block, CgId column);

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

/* The same two for one part, which are right for the @wanted cycles and functions outside cycles if
 * their entries were zero. Both give the total. */
typedef struct _CgRowSums CgRowSums;

CgRowSums *cg_row_sums_new (CgFigures *figures);
void cg_row_sums_fill_part (CgRowSums *self, CgId part, const CgIdVector *wanted);
void cg_row_sums_free (CgRowSums *self);
void cg_figures_add_part_contexts (CgFigures *figures, const CgPartContexts *contexts);

/* The figures of a recorded event in one part after another. */
typedef struct _CgPartFigures CgPartFigures;

CgPartFigures *cg_part_figures_new (CgCallGraph *graph, CgId event);
/* Lends figures in which only the total, and the costs and bounds of the @wanted cycles and
 * functions outside cycles, mean anything. A cycle brings its members. */
const CgFigures *cg_part_figures_fill (CgPartFigures *self, CgId part, const CgIdVector *wanted);
void cg_part_figures_free (CgPartFigures *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPartFigures, cg_part_figures_free)

/* These turn sums over the selected parts into means over their runs, rounded to stored units.
 * Nothing changes where the parts are of one run. @figures are of a recorded event. */
void cg_figures_average_runs (CgFigures *figures);
void cg_context_costs_average_runs (CgContextCosts *costs, CgProfile *profile, GBytes *parts);
