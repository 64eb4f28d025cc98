/* What follows from the totals of PAPI counters: instructions per cycle, MFLOPS and the like. It
 * only reads figures, so any thread may call it. */
#pragma once

#include "base/cg-vector.h"
#include "model/cg-figures.h"

typedef struct
{
  const char *name;  /* in JSON; this and the next two are static */
  const char *title; /* translated */
  const char *formula;
  double value;
} CgMetric;

/* Returns the CgMetrics that the selected parts have the inputs for. */
GArray *cg_metrics_compute (const CgFigures *figures);
