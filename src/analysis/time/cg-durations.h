/* How long the calls of a traced function took. Sampled profiles do not know. */
#pragma once

#include "analysis/cg-analysis.h"

#define CG_DURATION_BINS 24

/* The median and the 95th percentile are lengths of real calls: those of the nearest rank. */
typedef struct
{
  gsize n_calls; /* if 0, the rest says nothing */
  CgTime shortest;
  CgTime median;
  CgTime percentile_95;
  CgTime longest;
  CgTime longest_start; /* from time 0 */
  CgId longest_part;
  /* From the shortest to the longest, each bin wider than the last by the same factor. */
  gsize bins[CG_DURATION_BINS];
} CgDurations;

/* Whether any part has intervals. */
gboolean cg_profile_is_traced (CgProfile *profile);
/* For the calls of @node that start in the range and the parts of @analysis. A call that reaches
 * past the range has its full length. Reads every interval of the range, on any thread. */
CgDurations cg_durations_compute (const CgAnalysis *analysis, CgId node);
