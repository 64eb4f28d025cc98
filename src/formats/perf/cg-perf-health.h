/* Says what is wrong with a recording, how much of its cost that touches, and what would help. */
#pragma once

#include "formats/perf/cg-perf-contexts.h"

/* The cost of the recording's main event, by what is known of it. */
typedef struct
{
  double total;
  double *in_object;         /* for each object, its self cost */
  double *unnamed_in_object; /* the part of that without a symbol */
  double broken[CG_PERF_N_ENDINGS];
  guint64 n_broken;
} CgPerfHealth;

void cg_perf_health_init (CgPerfHealth *self, const CgPerfRecording *recording);
void cg_perf_health_clear (CgPerfHealth *self);
void cg_perf_health_add (CgPerfHealth *self, CgPerfLeaf leaf, CgPerfEnding ending, CgCost cost);
/* Gives the warnings to the recording's builder. */
void cg_perf_health_report (const CgPerfHealth *self, const CgPerfRecording *recording);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPerfHealth, cg_perf_health_clear)
