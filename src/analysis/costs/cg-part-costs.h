/* The figures of functions in every part, selected or not: each is what the list shows with that
 * part alone selected, under the same filters and range. The results are immutable, and any thread
 * may work them out. The time follows the rows of the parts, not parts times functions. */
#pragma once

#include "model/cg-figures.h"

typedef struct
{
  CgProfile *profile;
  CgId event;
  guint n_parts;
  CgCost *costs;  /* inclusive; may be unknown */
  double largest; /* weight among all of them */

  /* Over the selected parts that have any cost in the event: a helper thread that never ran is no
   * minimum. They are unknown if there are none. */
  guint n_counted;
  CgCost minimum;
  CgCost mean;
  CgCost maximum;
} CgPartCosts;

/* @profile names the parts, and @figures are of no comparison. With CG_NONE for @node, the costs
 * are the parts' totals. */
CgPartCosts *cg_part_costs_new (CgProfile *profile, const CgFigures *figures, CgId node);
/* For a function that the profile does not have. */
CgPartCosts *cg_part_costs_new_empty (CgProfile *profile, const CgFigures *figures);
/* Gives both the same `largest`, so that their plots can be compared. Only before they are shared.
 */
void cg_part_costs_share_scale (CgPartCosts *a, CgPartCosts *b);
CgPartCosts *cg_part_costs_ref (CgPartCosts *self);
void cg_part_costs_unref (CgPartCosts *self);
/* How far the maximum is above the mean, as a fraction of the mean, or NAN. */
double cg_part_costs_get_imbalance (const CgPartCosts *self);

/* Either may be unknown. */
typedef struct
{
  CgCost self;
  CgCost inclusive;
} CgPartCell;

/* Returns, for g_free(), the cell of `nodes[i]` in each part at `i * n_parts + part`. A node of
 * CG_NONE has the part's total as its inclusive cost. */
CgPartCell *cg_part_costs_tabulate (const CgFigures *figures, const CgId *nodes, gsize n_nodes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPartCosts, cg_part_costs_unref)
