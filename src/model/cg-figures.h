/* The costs of a call graph's nodes and calls for one event, summed over the selected parts.
 * Immutable and shared between threads. The analysis layer computes them. */
#pragma once

#include "model/cg-call-graph.h"

typedef enum
{
  CG_NODE_ACTIVE = 1 << 0,      /* it appears in the selected parts */
  CG_NODE_LOWER_BOUND = 1 << 1, /* in a cycle whose members' true inclusive cost is unknown */
  CG_NODE_INCOMPLETE = 1 << 2,  /* its callers record more cost than its own rows explain */
} CgNodeFlags;

typedef enum
{
  CG_CALL_ACTIVE = 1 << 0,
  CG_CALL_REPEATS = 1 << 1, /* its cost is as recorded, and may count nested calls again */
} CgCallFlags;

typedef struct _CgFigures CgFigures;
typedef struct _CgComparison CgComparison;

struct _CgFigures
{
  CgCallGraph *graph;
  GBytes *parts;
  CgId event;
  /* A filter had to share costs out in proportion, because the profile has no stacks. */
  gboolean estimated;

  CgCost total; /* what 100% is; like every cost here, it may be CG_COST_UNKNOWN */

  /* For each node */
  CgCost *self;
  CgCost *inclusive;
  CgCost *called;
  guint8 *node_flags;

  /* For each call */
  CgCost *call_costs;
  CgCost *call_counts;
  guint8 *call_flags;

  GPtrArray *inputs;        /* only for a ratio: the CgFigures of its expression's inputs */
  CgFigures *weights;       /* see cg_figures_get_weights() */
  CgComparison *comparison; /* NULL unless these are the side after of one */
  GDestroyNotify free_comparison;
};

/* Returns figures that are all zero. */
CgFigures *cg_figures_alloc (CgCallGraph *graph, GBytes *parts, CgId event);
CgFigures *cg_figures_ref (CgFigures *self);
void cg_figures_unref (CgFigures *self);

/* Lent. */
CgEventType *cg_figures_get_event_type (const CgFigures *self);
/* Lends what sizes and orders are drawn by: @self, for a ratio an event that adds up, and in a
 * comparison both sides together. */
CgFigures *cg_figures_get_weights (const CgFigures *self);
gboolean cg_figures_has_part (const CgFigures *self, CgId part);
/* The cost as a fraction of the total, or NAN if either is unknown, the total is 0, or the event is
 * a ratio. */
double cg_figures_get_share (const CgFigures *self, CgCost cost);

/* Whether all the selected parts hold stacks. */
gboolean cg_figures_have_stacks (const CgFigures *self);

/* The cost by which a node is ranked and drawn: inclusive, or self where that is all there is. */
static inline CgCost
cg_figures_get_cost (const CgFigures *self, CgId node)
{
  return self->inclusive[node] != CG_COST_UNKNOWN ? self->inclusive[node] : self->self[node];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFigures, cg_figures_unref)
