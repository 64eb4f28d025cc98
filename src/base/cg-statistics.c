#include "base/cg-statistics.h"

#include <math.h>

#define MAX_TERMS 300
#define TINY 1e-300
/* From here on, the normal distribution is as good, and the fraction converges slowly. */
#define NORMAL_FREEDOM 1e4

CgEstimate
cg_estimate_mean (const double *values, guint n)
{
  return cg_estimate_trimmed_mean (values, n, 0);
}

/* The variance comes from all values, with the trimmed ones moved to the nearest that stays. Values
 * are taken from the first, so that equal ones have a variance of exactly 0. */
CgEstimate
cg_estimate_trimmed_mean (const double *sorted, guint n, guint n_trimmed)
{
  const double n_kept = n - 2 * n_trimmed;
  const double origin = sorted[n_trimmed];
  double kept = 0, moved = 0, squares = 0;

  for (guint i = 0; i < n; i++)
    {
      const guint nearest = CLAMP (i, n_trimmed, n - n_trimmed - 1);

      moved += sorted[nearest] - origin;
      kept += nearest == i ? sorted[i] - origin : 0;
    }
  for (guint i = 0; i < n; i++)
    {
      const double offset = sorted[CLAMP (i, n_trimmed, n - n_trimmed - 1)] - origin - moved / n;

      squares += offset * offset;
    }
  return (CgEstimate){ origin + kept / n_kept, squares / (n_kept * (n_kept - 1)), n_kept - 1 };
}

CgEstimate
cg_estimate_difference (CgEstimate a, CgEstimate b)
{
  const double variance = a.variance + b.variance;
  const double part = variance > 0 ? a.variance / variance : 0.5;

  return (CgEstimate){ b.mean - a.mean, variance,
                       1 / (part * part / a.freedom + (1 - part) * (1 - part) / b.freedom) };
}

double
cg_estimate_get_p (CgEstimate self)
{
  return self.variance > 0 ? cg_student_get_p (self.mean / sqrt (self.variance), self.freedom)
                           : self.mean == 0;
}

static double
log_gamma (double x)
{
  int sign;

  return lgamma_r (x, &sign);
}

static double
avoid_zero (double x)
{
  return fabs (x) < TINY ? TINY : x;
}

/* The regularised incomplete beta function, as a continued fraction that is evaluated from the
 * front (Lentz's method). It converges quickly where @x is below (a + 1) / (a + b + 2). */
static double
incomplete_beta (double a, double b, double x)
{
  double c = 1, d = 0, fraction = 1;

  for (int k = 1; k < MAX_TERMS; k++)
    {
      const double m = floor (k / 2.0);
      const double term =
          (k % 2 == 1 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + k - 1) * (a + k));

      d = 1 / avoid_zero (1 + term * d);
      c = avoid_zero (1 + term / c);
      fraction *= c * d;
      if (fabs (c * d - 1) < 1e-12)
        break;
    }
  return exp (a * log (x) + b * log1p (-x) + log_gamma (a + b) - log_gamma (a) - log_gamma (b))
         / (a * fraction);
}

double
cg_student_get_p (double t, double freedom)
{
  const double a = freedom / 2, b = 0.5;
  const double x = freedom / (freedom + t * t);

  if (freedom > NORMAL_FREEDOM)
    return erfc (fabs (t) / G_SQRT2);
  if (x <= 0 || x >= 1)
    return x >= 1;
  return x < (a + 1) / (a + b + 2) ? incomplete_beta (a, b, x) : 1 - incomplete_beta (b, a, 1 - x);
}

double
cg_student_find_t (double p, double freedom)
{
  double low = 0, high = 1;

  while (cg_student_get_p (high, freedom) > p)
    high *= 2;
  for (int i = 0; i < 40; i++)
    *(cg_student_get_p ((low + high) / 2, freedom) > p ? &low : &high) = (low + high) / 2;
  return high;
}
