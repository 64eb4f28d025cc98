/* How costs travel from the rows that hold them to functions, calls, cycles and contexts.
 * docs/figures.md gives the rules. */
#pragma once

#include "model/cg-cost-array.h"
#include "model/cg-figures.h"

/* Costs of the nodes of the context tree, summed over the selected parts that use it. */
typedef struct
{
  CgId n_contexts;
  CgCost *own;
  CgCost *inclusive;
  CgCost *counts;
  guint8 *active; /* it or a descendant has a row in those parts */
} CgContextCosts;

CgFigures *cg_figures_compute (CgCallGraph *graph, GBytes *parts, CgId event);
CgContextCosts *cg_context_costs_compute (const CgCallGraph *graph, GBytes *parts, CgId event);
void cg_context_costs_free (CgContextCosts *self);

/* Returns what each event adds up to in one part alone. */
CgCostArray *cg_part_compute_totals (CgProfile *profile, CgId part);
/* The plain sum of one event's stored values or terms there, whatever its kind. */
CgCost cg_part_sum_event (CgProfile *profile, CgId part, CgId event);
/* Returns the total of every event over the parts that @figures cover. */
CgCostArray *cg_figures_compute_totals (const CgFigures *figures);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgContextCosts, cg_context_costs_free)
