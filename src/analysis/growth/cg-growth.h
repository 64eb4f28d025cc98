/* How each function's self cost grows over a series: runs that each have a value, such as the size
 * of their input. Runs of one value count as their mean. All of the profile's runs count, whichever
 * parts a view has selected. Immutable; any thread may work it out, in one pass over the runs. */
#pragma once

#include "analysis/growth/cg-power-law.h"
#include "model/cg-figures.h"
#include "state/cg-view-state.h"

/* The forecast is for this many times the largest value. */
#define CG_GROWTH_HORIZON 10

/* A function, or the total. */
typedef struct
{
  CgId function;       /* CG_NONE for the total */
  const CgCost *costs; /* one for each value */
  CgPowerLaw law;
  double forecast; /* in stored units; the total's is the sum of the functions' */
} CgCurve;

typedef struct
{
  CgFigures *figures;        /* lend the graph and the event */
  CG_VECTOR (double) values; /* rising */
  CgIdVector n_runs;         /* of each value */
  CgCurve total;
  CG_VECTOR (CgCurve) curves; /* of the functions with any cost, the highest forecast first */
  CgCost *table;              /* holds their costs */
} CgGrowth;

/* Reads a value as users write it: a positive number such as 4000, 0.5 or 1e6. Else NAN. */
double cg_growth_parse_value (const char *text);
/* Splits "VALUE=FILE". Lends the file, or returns NULL if @argument has no such form. */
const char *cg_growth_parse_argument (const char *argument, double *value);

/* Whether its runs have at least two different values. */
gboolean cg_profile_is_series (CgProfile *profile);
/* Turns @state to the Growth page, and selects the runs with the largest value for the others. */
void cg_growth_set_up_view (CgProfile *profile, CgViewState *state);

/* @figures are of no comparison. Fails unless their profile is a series and their event has self
 * costs that add up. */
CgGrowth *cg_growth_new (CgFigures *figures, GError **error);
CgGrowth *cg_growth_ref (CgGrowth *self);
void cg_growth_unref (CgGrowth *self);

/* The value that the forecast is for. */
double cg_growth_get_horizon (const CgGrowth *self);
/* A curve's part of the total at the largest value, and at the horizon. NAN if there is no total.
 */
double cg_growth_get_share (const CgGrowth *self, const CgCurve *curve);
double cg_growth_get_forecast_share (const CgGrowth *self, const CgCurve *curve);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgGrowth, cg_growth_unref)
