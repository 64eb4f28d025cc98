/* What a profile's reader should know first: a few findings, and the user's costliest functions.
 * docs/findings.md gives the rules. Making them takes passes over the graph and the stacks, so it
 * is no work for the main thread. The result is immutable and shared between threads. */
#pragma once

#include "analysis/cg-analysis.h"
#include "analysis/findings/cg-finding.h"
#include "analysis/ownership/cg-ownership.h"

#define CG_MAX_FINDINGS 7
#define CG_MAX_TOP_FUNCTIONS 8

typedef struct
{
  CgId function;
  CgCost cost; /* with the cost of the library code that it calls: see cg-charges.h */
} CgTopFunction;

typedef struct
{
  CgAnalysis *analysis;
  CG_VECTOR (CgFinding) list; /* the most important first */

  /* These are of the profile alone, and empty in a comparison. */
  CG_VECTOR (CgTopFunction) top; /* by falling cost */
  gboolean top_is_mine;          /* FALSE if the user has no code here: then it goes by self cost */
  CgCost by_owner[CG_N_OWNERS];  /* self cost; all 0 if there are too many functions to judge */
  CgCost n_samples;              /* CG_COST_UNKNOWN unless the profile is known to be sampled */
} CgFindings;

/* In a comparison the findings name the causes of the change. Once @cancellable, which may be NULL,
 * is cancelled, the result is incomplete. */
CgFindings *cg_findings_new (CgAnalysis *analysis, GCancellable *cancellable);
CgFindings *cg_findings_ref (CgFindings *self);
void cg_findings_unref (CgFindings *self);

/* Leaves findings that nothing else refers to with their profile, and takes ownership. The next
 * cg_findings_take_kept() for that profile removes them, and returns them if they hold for
 * @analysis; otherwise it returns NULL. */
void cg_findings_keep (CgFindings *self);
CgFindings *cg_findings_take_kept (CgAnalysis *analysis);

/* Returns the function of the first finding that has one, or CG_NONE. */
CgId cg_findings_get_focus (const CgFindings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFindings, cg_findings_unref)
