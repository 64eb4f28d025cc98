/* The costs of a comparison's functions in each run of one side, in its common costs. With shares,
 * each run is scaled to the same total. Any thread may work them out, in time that grows linearly
 * with the runs. */
#pragma once

#include "model/cg-comparison.h"
#include "model/cg-runs.h"

typedef struct
{
  const CgFigures *figures; /* the comparison's; borrowed */
  CgSide side;
  CgRuns *runs;
  double *totals; /* of each run, never scaled to shares */
  CgId first;     /* the functions that it has */
  CgId n_functions;
  /* By self and inclusive cost, then function, then run: how far it is from the side's mean, which
   * takes half the room of the value and loses less. */
  float *offsets[2];
} CgRunValues;

/* For @function of the common graph, or with CG_NONE for all. */
CgRunValues *cg_run_values_new (const CgFigures *figures, CgSide side, CgId function);
/* Fills @values with one for each run. They are NAN where the cost is unknown. */
void cg_run_values_get (const CgRunValues *self, CgId function, gboolean inclusive, double *values);
void cg_run_values_free (CgRunValues *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgRunValues, cg_run_values_free)
