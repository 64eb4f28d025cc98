/* Sums a slice of a series onto contexts: the one rule for what lies in a range. A sample counts if
 * its time does. An interval or wait is clipped, and an interval is a call if it starts there.
 *
 * The arrays are scratch room that serves one series after another, on one thread. */
#pragma once

#include "model/cg-builder.h"

typedef struct
{
  CgCost cost; /* of the series' event */
  CgId count;  /* of samples, or of the intervals that start in the range */
  gboolean is_met;
} CgSeriesSum;

typedef struct
{
  CgProfile *profile; /* borrowed */
  CgId n_contexts;
  CgSeriesSum *sums;   /* for each context, as the series name them */
  CgIdVector contexts; /* those that were met */
  CgId *called;        /* from cg_profile_dup_called(), once intervals have been flushed */
} CgSeriesSums;

/* For the series of @profile, whose contexts must be complete. */
CgSeriesSums *cg_series_sums_new (CgProfile *profile);
void cg_series_sums_free (CgSeriesSums *self);

/* Forgets the sums so far. */
void cg_series_sums_reset (CgSeriesSums *self);
/* Adds what lies in [@from, @to) on the file's clock. */
void cg_series_sums_add (CgSeriesSums *self, const CgSeries *series, CgTime from, CgTime to);
/* Moves the sums, which are those of @series, to the rows of the builder's current part. Those are
 * @records, and the builder has the contexts of the profile. */
void cg_series_sums_flush (CgSeriesSums *self, const CgSeries *series, CgBuilder *builder,
                           const CgRecords *records);

/* Returns, for each context that the series name, the context of @profile that an interval there is
 * a call of, or CG_NONE if a filter has folded or dropped it. */
CgId *cg_profile_dup_called (CgProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSeriesSums, cg_series_sums_free)
