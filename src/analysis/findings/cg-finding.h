/* One thing worth knowing about a profile: its figures, what it is about, and the view that proves
 * it. present/cg-finding-text.h puts it into words. A plain value; its list owns what it points to.
 */
#pragma once

#include "state/cg-view-state.h"

/* Beside each kind stand the fields that it fills besides `share`. */
typedef enum
{
  CG_FINDING_HOT_FUNCTION,  /* function, cost; other: a library call, with other_share; line */
  CG_FINDING_FOREIGN_COST,  /* function, cost: not the user's, nor known to be caused by them */
  CG_FINDING_FREQUENT_CALL, /* function, cost, count; other: a caller, with other_share of calls */
  CG_FINDING_CYCLE,         /* other: the cycle, cost */
  CG_FINDING_IMBALANCE,     /* function; part, its cost, ratio to the mean, count of parts */
  CG_FINDING_STRETCH,       /* function, range, other_share inside it, ratio: its share outside */
  CG_FINDING_LONG_CALL,     /* function, range, count of calls, ratio to the others' mean */
  CG_FINDING_WAITING,       /* as a hot function */
  CG_FINDING_IDLE,          /* cost */
  CG_FINDING_RATIO,         /* label, ratio, other_share: its limit; or function, count of misses */
  CG_FINDING_OPERATOR,      /* function, cost, count of nodes; other: the worst, with other_share */
  CG_FINDING_FEW_SAMPLES,   /* count */
  CG_FINDING_NO_SYMBOLS,    /* other: a function of the binary that lacks most */
  CG_FINDING_BROKEN_STACKS,
  CG_FINDING_NO_STACKS,
  CG_FINDING_CHANGE, /* function, cost, base_cost; other: a library call */
  /* About memory. Each has an event of its own, with base_cost as its total; the rest is as for a
   * hot function. */
  CG_FINDING_HOLDER,
  CG_FINDING_ALLOCATOR,
  CG_FINDING_LEAK,
  CG_FINDING_GROWTH,    /* from base_cost to cost, between the ends of range */
  CG_FINDING_TEMPORARY, /* count of all its allocations; unknown if they are only short-lived */
  CG_FINDING_UNREAD,
  CG_FINDING_ADDED_LEVELS, /* only count, of parts */
} CgFindingKind;

/* The names used in reports, in the order of the enum, NULL-terminated. */
extern const char *const cg_finding_kind_names[];

typedef struct
{
  CgFindingKind kind;
  CgId function;      /* a node of the analysis' graph, or CG_NONE */
  double share;       /* of the total that it concerns, 0 to 1 */
  CgTarget *target;   /* what a note on it is about; never NULL */
  CgViewState *proof; /* never NULL */

  CgId event; /* that the costs are of */
  CgCost cost;
  CgCost base_cost; /* on the side before, while `cost` is on the side after */
  gboolean is_estimate;
  gboolean is_lower_bound;
  CgId other; /* a node, or CG_NONE */
  double other_share;
  guint32 line; /* in the function's file, or 0 */
  CgCost count;
  double ratio;
  CgId part;
  CgRange range;
  const char *label; /* translated and static */

  double weight; /* what it is ranked by: about its share, or one of the two below */
} CgFinding;

/* Whether it is about the recording rather than the program. */
static inline gboolean
cg_finding_is_fault (const CgFinding *self)
{
  return self->kind >= CG_FINDING_FEW_SAMPLES && self->kind <= CG_FINDING_NO_STACKS;
}

/* The page that best shows where a function's cost comes from. */
static inline CgPage
cg_choose_function_page (const CgCallGraph *graph)
{
  return graph->n_calls > 0 ? CG_PAGE_GRAPH : CG_PAGE_MAP;
}

/* A fault that puts all else in doubt comes first, and then the costliest function. */
#define CG_WEIGHT_OF_DOUBT 3
#define CG_WEIGHT_OF_LEAD 2
