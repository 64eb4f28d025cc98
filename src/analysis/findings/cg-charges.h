/* What each of the user's functions costs once the code that is not theirs is charged to the one of
 * their functions that called it. With stacks this is exact. A call graph shares a library
 * function's cost out among its callers in proportion, and is only explored where it is asked, so
 * that a million functions need not all be judged. One thread uses it at a time. */
#pragma once

#include "analysis/costs/cg-propagation.h"
#include "analysis/ownership/cg-ownership.h"

typedef struct
{
  const CgFigures *figures; /* these two are borrowed */
  const CgOwnership *ownership;

  /* With stacks; otherwise NULL */
  CgContextCosts *context_costs;
  CgCost *charged; /* for each function */
  CgId *entries;   /* for each context that is not the user's, the call that left their code */
  CgId *callees;   /* and the first function from there on that is no plumbing */

  /* Without */
  double *kept; /* for each node, 1 + the share of its cost that stays outside the user's code */
} CgCharges;

/* Where most of a function's charge arises. */
typedef struct
{
  CgId callee; /* the costliest function that it calls outside the user's code, or CG_NONE */
  CgCost callee_cost;
  guint32 callee_line; /* in its own file, or 0; only stacks give it */
  guint32 line;        /* the same for its costliest line, without calls */
  CgCost line_cost;
  gboolean is_estimate;
} CgChargeDetail;

/* Whether costs add up, are known for each function and are nowhere negative. */
gboolean cg_figures_can_be_charged (const CgFigures *figures);

/* @figures must be such. */
CgCharges *cg_charges_new (const CgFigures *figures, const CgOwnership *ownership);
void cg_charges_free (CgCharges *self);

/* For a function that is not the user's, this is the self cost that none of theirs is known to
 * cause: in stacks that hold none of them, or all of it where no function calls it. */
CgCost cg_charges_get (CgCharges *self, CgId function);
/* @function is one of the user's. */
CgChargeDetail cg_charges_explain (CgCharges *self, CgId function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCharges, cg_charges_free)
