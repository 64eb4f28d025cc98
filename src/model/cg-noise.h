/* How much the figures of a comparison vary by chance, and so which changes are real. The analysis
 * measures it, in the comparison's common costs; docs/figures.md gives the method. Once it is
 * shared it is immutable, and any thread may read it. */
#pragma once

#include "base/cg-types.h"

/* The chance of any false verdict among the functions of a comparison, and that of its total's. */
#define CG_SIGNIFICANCE 0.05
/* With three a side, one side's runs all lie below the other's one time in ten by chance. */
#define CG_LEAST_RUNS 4

typedef enum
{
  CG_VERDICT_NONE,      /* nothing is known of the noise, so a change stands as it is */
  CG_VERDICT_UNDECIDED, /* there are too few runs */
  CG_VERDICT_SAME,
  CG_VERDICT_GREW,
  CG_VERDICT_FELL,
} CgVerdict;

typedef struct
{
  CgCost before;
  CgCost after;
  CgVerdict verdict;
} CgPair;

typedef enum
{
  CG_EVIDENCE_EXACT,   /* counts that come out the same each time */
  CG_EVIDENCE_SAMPLES, /* the sample counts of one run a side */
  CG_EVIDENCE_RUNS,
  CG_EVIDENCE_TOO_FEW,
} CgEvidence;

/* What the runs say of one figure. */
typedef struct
{
  double p;         /* before it is corrected for the number of functions */
  float margins[2]; /* half of each side's 95% interval; NAN with one run */
  float error;      /* the standard error of the change */
  float freedom;
} CgSpread;

typedef struct
{
  CgEvidence evidence;
  gboolean has_runs; /* a side's files were read as runs */
  gboolean by_share;
  guint n_runs[2];
  double rates[2];   /* the samples of all runs that a mean cost of 1 stands for; 0 if unsampled */
  double total;      /* the larger side's */
  double weights[2]; /* summed over the functions, by self and by inclusive cost */

  /* With runs only. The total's is never that of shares. */
  CgSpread *spreads[2]; /* for each function, of its self and its inclusive cost */
  CgSpread of_total;
  CgSpread of_whole; /* stands for a figure that is of no one function */
} CgNoise;

/* "same", "grew" or "fell", as JSON has them; else NULL. */
const char *cg_verdict_get_name (CgVerdict verdict);
/* What a function gets of the chance of a false verdict, relative to the sum in `weights`. */
double cg_noise_weigh (const CgNoise *self, CgPair pair);
/* The chance that sampling alone makes two means differ so much; 0 if they are not sampled. */
double cg_noise_get_sampling_p (const CgNoise *self, double before, double after);

/* These three are corrected for the number of functions, and NAN without a verdict. */
double cg_noise_get_total_p (const CgNoise *self);
/* @pair is the function's. */
double cg_noise_get_p (const CgNoise *self, CgId function, gboolean inclusive, CgPair pair);
/* For a @piece of that, such as a call, a line or a row of a tree. With CG_NONE for @function, it
 * is a piece of the total. */
double cg_noise_get_piece_p (const CgNoise *self, CgId function, gboolean inclusive, CgPair pair,
                             CgPair piece);
/* Returns @pair with the verdict that follows from @p. */
CgPair cg_noise_judge (const CgNoise *self, CgPair pair, double p);
void cg_noise_free (CgNoise *self);
