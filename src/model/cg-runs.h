/* Several runs of one program in one profile, so that they share its functions and stacks. Each
 * part names its run in CG_INFO_RUN, and the parts of a run follow each other. A profile whose
 * parts name none is one run. Runs are never added up: cg-propagation.h gives their mean. Any
 * thread. */
#pragma once

#include "model/cg-profile.h"

typedef struct
{
  const char *name; /* UTF-8, lent from the profile; "" if it names no runs */
  double value;     /* such as the size of its input; NAN if it has none */
  CgId first_part;
  CgId n_parts;
} CgRun;

typedef struct
{
  CgProfile *profile;
  GBytes *selection;
  CG_VECTOR (CgRun) list; /* those with a selected part */
} CgRuns;

/* Whether its files were read as runs, even if there was only one. */
gboolean cg_profile_has_runs (CgProfile *profile);
/* How many runs have a part in @selection, or in the profile if that is NULL. At least 1. */
guint cg_profile_count_runs (CgProfile *profile, GBytes *selection);

/* With NULL for @selection, the profile's default parts count. */
CgRuns *cg_runs_new (CgProfile *profile, GBytes *selection);
/* Returns the selection that has only the selected parts of one run. */
GBytes *cg_runs_dup_selection (const CgRuns *self, gsize position);
void cg_runs_free (CgRuns *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgRuns, cg_runs_free)

/* Rounds to the nearest. What is unknown stays so. */
static inline CgCost
cg_cost_divide (CgCost cost, CgCost n_runs)
{
  return cost != CG_COST_UNKNOWN ? cost / n_runs + 2 * (cost % n_runs) / n_runs : cost;
}
