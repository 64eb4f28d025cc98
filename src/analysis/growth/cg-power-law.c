/* A power law is a straight line between the logarithms, so it is fitted by least squares. The
 * slope's error is the larger of two: that which the scatter around the line shows, and that which
 * sampling must cause, as the logarithm of a count k has a variance of about 1 / k. The second
 * keeps 1, 4 and 16 samples from passing for a perfect square. */
#include "analysis/growth/cg-power-law.h"

#include <glib/gi18n.h>
#include <math.h>

#define GOOD_ERROR 0.1
#define FAIR_ERROR 0.25

static CgFit
grade (double error, gsize n_costs, gsize n_values)
{
  if (error > FAIR_ERROR || (n_costs == 2 && n_values > 2))
    return CG_FIT_POOR;
  if (n_costs == 2)
    return CG_FIT_UNCHECKED;
  return error > GOOD_ERROR ? CG_FIT_FAIR : CG_FIT_GOOD;
}

CgPowerLaw
cg_power_law_fit (const double *values, const double *costs, const double *rates, gsize n)
{
  CgPowerLaw law = { NAN, NAN, NAN, CG_FIT_NONE };
  double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0, sampling = 0;
  gsize n_costs = 0;

  for (gsize i = 0; i < n; i++)
    if (costs[i] > 0)
      {
        n_costs++;
        mean_x += (log (values[i]) - mean_x) / (double) n_costs;
        mean_y += (log (costs[i]) - mean_y) / (double) n_costs;
      }
  for (gsize i = 0; i < n; i++)
    if (costs[i] > 0)
      {
        const double x = log (values[i]) - mean_x;
        const double y = log (costs[i]) - mean_y;

        xx += x * x;
        xy += x * y;
        yy += y * y;
        sampling += rates[i] > 0 ? x * x / (costs[i] * rates[i]) : 0;
      }
  if (xx <= 0)
    return law;
  law.exponent = xy / xx;
  if (sampling > 0)
    law.error = sqrt (sampling) / xx;
  if (n_costs > 2)
    {
      const double residue = MAX (yy - law.exponent * xy, 0);

      law.r_squared = yy > 0 ? 1 - residue / yy : 1;
      law.error = fmax (law.error, sqrt (residue / (double) (n_costs - 2) / xx));
    }
  law.fit = grade (law.error, n_costs, n);
  return law;
}

double
cg_power_law_get_cautious (const CgPowerLaw *self, double usual)
{
  if (self->fit != CG_FIT_NONE && self->fit != CG_FIT_POOR)
    return self->exponent;
  return self->error > FAIR_ERROR
             ? CLAMP (usual, self->exponent - 2 * self->error, self->exponent + 2 * self->error)
             : usual;
}

const char *
cg_fit_get_name (CgFit fit)
{
  /* Translators: how well a curve fits the measurements */
  static const char *const names[] = { NULL, N_ ("unchecked"), N_ ("poor"), N_ ("fair"),
                                       N_ ("good") };

  return names[fit];
}
