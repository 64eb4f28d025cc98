/* What the rules share while they look at one analysis, on one thread. A family of rules is a file
 * with one function below, and a row in cg-findings.c. */
#pragma once

#include "analysis/costs/cg-sample-counts.h"
#include "analysis/findings/cg-charges.h"
#include "analysis/findings/cg-finding-list.h"

/* A function that costs less than this share of the total is no finding. */
#define CG_LEAST_SHARE 0.05
/* Judging every function takes a good part of the time that reading it took, so a larger call
 * graph is only judged where it is costly. */
#define CG_MAX_JUDGED_FUNCTIONS 100000

typedef struct
{
  CgFindings *result;
  const CgAnalysis *analysis;
  const CgFigures *figures;
  const CgCallGraph *graph;
  CgOwnership *ownership;
  CgCharges *charges; /* NULL in a comparison, and unless cg_figures_can_be_charged() */
} CgInquiry;

/* Appends a finding about @function, which may be CG_NONE, and lends it until the next is added.
 * Its weight is @share, and its proof shows the function among its callers and callees. */
CgFinding *cg_inquiry_add (CgInquiry *self, CgFindingKind kind, CgId function, double share);
/* Makes the finding's target, and the centre of its proof, @node. */
void cg_inquiry_point_at (const CgInquiry *self, CgFinding *finding, CgId node);
/* Whether enough samples stand behind @share of the total, or the profile is not sampled. */
gboolean cg_inquiry_is_sure (const CgInquiry *self, double share);
/* Whether the function's name would tell a reader anything. */
gboolean cg_inquiry_can_name (const CgInquiry *self, CgId function);
/* Fills in the library call and the line that are responsible for the finding's cost. */
void cg_inquiry_explain (const CgInquiry *self, CgCharges *charges, CgFinding *finding);

/* Whether two numbers of samples differ by more than chance explains. */
gboolean cg_samples_differ (double a, double b);

/* Fills in the result's top functions and its costs by owner, which the rules read. */
void cg_inquiry_take_stock (CgInquiry *self);

void cg_find_poor_recording (CgInquiry *self);
void cg_find_memory_use (CgInquiry *self);
void cg_find_costly_functions (CgInquiry *self);
void cg_find_waiting (CgInquiry *self);
void cg_find_call_patterns (CgInquiry *self);
void cg_find_imbalance (CgInquiry *self);
void cg_find_odd_times (CgInquiry *self);
void cg_find_poor_ratios (CgInquiry *self);
void cg_find_causes_of_change (CgInquiry *self);
