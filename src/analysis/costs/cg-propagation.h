/* How costs travel from the rows that hold them to functions, calls, cycles and contexts.
 * Every rule about costs stands behind this header, and docs/figures.md gives them. The functions
 * only read the profile and the graph, so any thread may call them. */
#pragma once

#include "model/cg-cost-array.h"
#include "model/cg-figures.h"

/* What the kind of a recorded event allows its stored values to do. */
typedef struct
{
  gboolean is_self;        /* they are self costs */
  gboolean adds_up;        /* several of them may be added, and they make an inclusive cost */
  gboolean reaches_caller; /* a caller's inclusive cost is made from them */
} CgPropagation;

CgPropagation cg_propagation_for (CgProfile *profile, CgId event);

/* Costs of the nodes of the context tree, summed over the selected parts that use it. */
typedef struct
{
  CgId n_contexts;
  CgCost *own;
  CgCost *inclusive;
  CgCost *counts; /* unknown where only parts without call counts have the context */
  guint8 *active; /* it or a descendant has a row in those parts */
} CgContextCosts;

CgFigures *cg_figures_compute (CgCallGraph *graph, GBytes *parts, CgId event);
CgContextCosts *cg_context_costs_compute (const CgCallGraph *graph, GBytes *parts, CgId event);
void cg_context_costs_free (CgContextCosts *self);

/* The same for one part after another, in time that follows the contexts of each. */
typedef struct
{
  CgProfile *profile;    /* borrowed */
  CgContextCosts *costs; /* valid for the listed contexts */
  CgIdVector contexts;   /* the active ones, parents first */
  CgByteVector n_points;
} CgPartContexts;

void cg_part_contexts_init (CgPartContexts *self, CgProfile *profile);
/* @event is a recorded one. The list is the same for every event of a part. */
void cg_part_contexts_fill (CgPartContexts *self, CgId part, CgId event);
void cg_part_contexts_clear (CgPartContexts *self);

/* Returns what each event adds up to in one part alone. */
CgCostArray *cg_part_compute_totals (CgProfile *profile, CgId part);
/* The plain sum of one event's stored values or terms there, whatever its kind. */
CgCost cg_part_sum_event (CgProfile *profile, CgId part, CgId event);
/* Returns the total of every event over the parts that @figures cover. */
CgCostArray *cg_figures_compute_totals (const CgFigures *figures);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgContextCosts, cg_context_costs_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPartContexts, cg_part_contexts_clear)
