#include "analysis/compare/cg-noise-measuring.h"

#include "analysis/compare/cg-run-values.h"
#include "analysis/costs/cg-sample-counts.h"
#include "base/cg-parallel.h"
#include "base/cg-statistics.h"

#include <math.h>
#include <stdlib.h>

/* Runs whose totals are further apart than this are no exact counts, whatever their event. */
#define EXACT_TOLERANCE 0.001
/* Of the mean. It is added before the logarithm is taken, as a function may be missing from a run.
 */
#define LOG_OFFSET 0.25
/* The test of trimmed means leaves out this part of the runs at each end… */
#define TRIMMED_PART 0.2
/* …and gets this part of the chance of a false verdict. */
#define TRIMMED_WEIGHT 0.15

typedef struct
{
  const CgFigures *figures;
  CgNoise *noise;
  CgRunValues *sides[2];
  double *values[2]; /* of the figure at hand */
  double t[2];       /* standard errors in half of a side's interval */
} Measuring;

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (*(const double *) a, *(const double *) b);
}

/* A test only counts if it finds the direction in which the means differ. */
static double
test (CgEstimate before, CgEstimate after, double change)
{
  const CgEstimate difference = cg_estimate_difference (before, after);

  return difference.mean * change > 0 ? cg_estimate_get_p (difference) : 1;
}

/* Costs vary by factors, and have a long tail of slow runs: logarithms make them near symmetric.
 * Welch's test of those is the most sensitive, but one disturbed run blinds it, so Yuen's test of
 * trimmed means stands beside it. The values are sorted, and are used up. */
static double
test_runs (const Measuring *self, const CgEstimate *means)
{
  const guint *n = self->noise->n_runs;
  const double change = means[CG_AFTER].mean - means[CG_BEFORE].mean;
  const double lowest = MIN (MIN (self->values[CG_BEFORE][0], self->values[CG_AFTER][0]), 0);
  const double offset = LOG_OFFSET * ((means[CG_BEFORE].mean + means[CG_AFTER].mean) / 2 - lowest);
  CgEstimate plain[2], trimmed[2];

  if (change == 0)
    return 1;
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      for (guint run = 0; run < n[side]; run++)
        self->values[side][run] = log (self->values[side][run] - lowest + offset);
      plain[side] = cg_estimate_mean (self->values[side], n[side]);
      trimmed[side] =
          cg_estimate_trimmed_mean (self->values[side], n[side], (guint) (n[side] * TRIMMED_PART));
      /* Trimming leaves nothing of the spread of a few coarse values. */
      if (trimmed[side].variance == 0)
        trimmed[side] = plain[side];
    }
  return fmin (fmin (test (plain[CG_BEFORE], plain[CG_AFTER], change) / (1 - TRIMMED_WEIGHT),
                     test (trimmed[CG_BEFORE], trimmed[CG_AFTER], change) / TRIMMED_WEIGHT),
               1);
}

static gboolean
do_ranges_meet (const Measuring *self)
{
  const guint *n = self->noise->n_runs;

  return self->values[CG_BEFORE][0] <= self->values[CG_AFTER][n[CG_AFTER] - 1]
         && self->values[CG_AFTER][0] <= self->values[CG_BEFORE][n[CG_BEFORE] - 1];
}

/* @sampling has the rates of the values at hand. */
static CgSpread
measure_values (const Measuring *self, const CgNoise *sampling)
{
  const CgNoise *noise = self->noise;
  CgSpread spread = { .p = NAN, .margins = { NAN, NAN } };
  CgEstimate means[2], change;

  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const guint n = noise->n_runs[side];

      means[side] = n > 1 ? cg_estimate_mean (self->values[side], n)
                          : (CgEstimate){ self->values[side][0], 0, 1 };
      if (isnan (means[side].mean))
        return spread;
      qsort (self->values[side], n, sizeof (double), compare_numbers);
      spread.margins[side] = (float) (self->t[side] * sqrt (means[side].variance));
    }
  change = cg_estimate_difference (means[CG_BEFORE], means[CG_AFTER]);
  spread.error = (float) sqrt (change.variance);
  spread.freedom = (float) change.freedom;
  /* Runs that happen to agree prove no more than their samples can. */
  spread.p = cg_noise_get_sampling_p (sampling, means[CG_BEFORE].mean, means[CG_AFTER].mean);
  if (noise->evidence == CG_EVIDENCE_EXACT)
    spread.p = do_ranges_meet (self);
  else if (noise->evidence == CG_EVIDENCE_RUNS)
    spread.p = fmax (spread.p, test_runs (self, means));
  return spread;
}

static void
measure_functions (const Measuring *self)
{
  const CgId n_functions = self->figures->graph->n_functions;
  CgNoise *noise = self->noise;
  double variance = 0;

  for (int inclusive = FALSE; inclusive <= TRUE; inclusive++)
    {
      noise->spreads[inclusive] = g_new (CgSpread, (gsize) n_functions + 1);
      for (CgId function = 0; function < n_functions; function++)
        {
          CgSpread *spread = &noise->spreads[inclusive][function];

          for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
            cg_run_values_get (self->sides[side], function, inclusive, self->values[side]);
          *spread = measure_values (self, noise);
          variance += inclusive ? 0 : (double) spread->error * spread->error;
        }
    }
  noise->of_whole = noise->of_total;
  if (noise->by_share)
    noise->of_whole.error = (float) sqrt (variance);
}

static gboolean
is_exact (const Measuring *self, CgSide side)
{
  const double *totals = self->sides[side]->totals;

  for (guint run = 1; run < self->noise->n_runs[side]; run++)
    if (fabs (totals[run] - totals[0]) > EXACT_TOLERANCE * fabs (totals[0]))
      return FALSE;
  return cg_figures_are_exact (self->figures->comparison->sides[side].figures);
}

static CgEvidence
weigh_evidence (const Measuring *self)
{
  const CgNoise *noise = self->noise;

  if (MIN (noise->n_runs[CG_BEFORE], noise->n_runs[CG_AFTER]) >= CG_LEAST_RUNS)
    return CG_EVIDENCE_RUNS;
  if (is_exact (self, CG_BEFORE) && is_exact (self, CG_AFTER))
    return CG_EVIDENCE_EXACT;
  return noise->n_runs[CG_BEFORE] + noise->n_runs[CG_AFTER] == 2 && noise->rates[CG_BEFORE] > 0
                 && noise->rates[CG_AFTER] > 0
             ? CG_EVIDENCE_SAMPLES
             : CG_EVIDENCE_TOO_FEW;
}

static void
read_side (guint side, gpointer data)
{
  Measuring *self = data;

  self->sides[side] = cg_run_values_new (self->figures, (CgSide) side, CG_NONE);
}

static void
measure_runs (const CgFigures *figures, CgNoise *noise, const CgNoise *of_totals)
{
  Measuring self = { .figures = figures, .noise = noise };

  cg_run_in_parallel (2, read_side, &self);
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const guint n = noise->n_runs[side];

      self.values[side] = g_memdup2 (self.sides[side]->totals, n * sizeof (double));
      self.t[side] = n > 1 ? cg_student_find_t (CG_SIGNIFICANCE, n - 1) : NAN;
    }
  noise->evidence = weigh_evidence (&self);
  noise->of_total = measure_values (&self, of_totals);
  measure_functions (&self);
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      g_free (self.values[side]);
      cg_run_values_free (self.sides[side]);
    }
}

static double
get_rate (CgCost n_samples, CgCost total)
{
  return n_samples > 0 && total > 0 ? (double) n_samples / (double) total : 0;
}

CgNoise *
cg_noise_measure (const CgFigures *figures)
{
  const CgComparison *comparison = figures->comparison;
  const CgCost totals[2] = { comparison->before->total, figures->total };
  CgNoise noise = { CG_EVIDENCE_SAMPLES, .by_share = comparison->by_share,
                    .total = MAX (cg_cost_weight (totals[0]), cg_cost_weight (totals[1])) };
  CgNoise of_totals = { 0 };

  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const CgFigures *own = comparison->sides[side].figures;
      const CgCost n_samples =
          own->inputs == NULL ? cg_figures_count_own_samples (own) : CG_COST_UNKNOWN;

      noise.has_runs |= cg_profile_has_runs (own->graph->profile);
      noise.n_runs[side] = cg_profile_count_runs (own->graph->profile, own->parts);
      noise.rates[side] = get_rate (n_samples, totals[side]);
      of_totals.rates[side] = get_rate (n_samples, comparison->sides[side].total);
    }
  if (!noise.has_runs && (noise.rates[CG_BEFORE] == 0 || noise.rates[CG_AFTER] == 0))
    return NULL;
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    for (int inclusive = FALSE; inclusive <= TRUE; inclusive++)
      {
        const CgPair pair = cg_figures_get_pair (figures, function, inclusive);

        if (cg_cost_weight (pair.before) + cg_cost_weight (pair.after) > 0)
          noise.weights[inclusive] += cg_noise_weigh (&noise, pair);
      }
  if (noise.has_runs)
    measure_runs (figures, &noise, &of_totals);
  else
    noise.of_total.p =
        cg_noise_get_sampling_p (&of_totals, (double) comparison->sides[CG_BEFORE].total,
                                 (double) comparison->sides[CG_AFTER].total);
  return g_memdup2 (&noise, sizeof noise);
}
