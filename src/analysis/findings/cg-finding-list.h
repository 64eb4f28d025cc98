/* The findings of one analysis, as the rules fill them in and as views read them. */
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
