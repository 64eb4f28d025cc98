#include "model/cg-noise.h"

#include "base/cg-statistics.h"

#include <math.h>

/* Above this share, a change is easy enough to see without more weight. */
#define HEAVIEST_SHARE 0.1

const char *
cg_verdict_get_name (CgVerdict verdict)
{
  static const char *const names[] = { NULL, NULL, "same", "grew", "fell" };

  return names[verdict];
}

static double
get_size (CgPair pair)
{
  return (cg_cost_weight (pair.before) + cg_cost_weight (pair.after)) / 2;
}

/* It does not ask which side is which, so it cannot favour a change that chance made. A mean that
 * was rounded to 0 still has some weight. */
double
cg_noise_weigh (const CgNoise *self, CgPair pair)
{
  return MIN (MAX (get_size (pair), 0.25) / MAX (self->total, 1), HEAVIEST_SHARE);
}

/* Were there no change, both sides would sample one cost, each at its own rate, and a count varies
 * by its square root. A share varies less, as it also moves its total. Half a sample on each side
 * makes up for counts being whole. */
double
cg_noise_get_sampling_p (const CgNoise *self, double before, double after)
{
  const double a = self->rates[0], b = self->rates[1];
  double common, step, variance;

  if (a <= 0 || b <= 0)
    return 0;
  common = fabs (before * a + after * b) / (a + b);
  step = 1 / a + 1 / b;
  variance = common * step * (self->by_share ? MAX (1 - common / self->total, 0) : 1);
  return cg_estimate_get_p (
      (CgEstimate){ MAX (fabs (after - before) - step / 2, 0), variance, INFINITY });
}

static gboolean
can_judge (const CgNoise *self, CgPair pair)
{
  return self->evidence != CG_EVIDENCE_TOO_FEW && pair.before != CG_COST_UNKNOWN
         && pair.after != CG_COST_UNKNOWN;
}

/* Bonferroni's correction, with weights: the chances that the functions get add up to the whole. */
static double
correct (const CgNoise *self, double p, gboolean inclusive, CgPair pair)
{
  return pair.before == pair.after
             ? 1
             : MIN (p * MAX (self->weights[inclusive != FALSE] / cg_noise_weigh (self, pair), 1),
                    1);
}

double
cg_noise_get_total_p (const CgNoise *self)
{
  return self->evidence != CG_EVIDENCE_TOO_FEW ? self->of_total.p : NAN;
}

double
cg_noise_get_p (const CgNoise *self, CgId function, gboolean inclusive, CgPair pair)
{
  if (!can_judge (self, pair))
    return NAN;
  return correct (self,
                  self->has_runs
                      ? self->spreads[inclusive != FALSE][function].p
                      : cg_noise_get_sampling_p (self, (double) pair.before, (double) pair.after),
                  inclusive, pair);
}

/* A piece has no values of its own for each run. Its variance is taken to be its part of that of
 * the whole, which is right for sampling, and too much for a machine that changes its speed. */
double
cg_noise_get_piece_p (const CgNoise *self, CgId function, gboolean inclusive, CgPair pair,
                      CgPair piece)
{
  double p;

  if (!can_judge (self, piece))
    return NAN;
  if (function != CG_NONE && piece.before == pair.before && piece.after == pair.after)
    return cg_noise_get_p (self, function, inclusive, pair);
  p = cg_noise_get_sampling_p (self, (double) piece.before, (double) piece.after);
  if (self->evidence == CG_EVIDENCE_RUNS)
    {
      const CgSpread *spread =
          function != CG_NONE ? &self->spreads[inclusive != FALSE][function] : &self->of_whole;
      const double part =
          get_size (piece) / MAX (function != CG_NONE ? get_size (pair) : self->total, 1);

      p = MAX (p, cg_estimate_get_p ((CgEstimate){ (double) piece.after - (double) piece.before,
                                                   part * spread->error * spread->error,
                                                   spread->freedom }));
    }
  return correct (self, p, inclusive, piece);
}

CgPair
cg_noise_judge (const CgNoise *self, CgPair pair, double p)
{
  if (isnan (p))
    pair.verdict = self->evidence == CG_EVIDENCE_TOO_FEW ? CG_VERDICT_UNDECIDED : CG_VERDICT_NONE;
  else if (p >= CG_SIGNIFICANCE || pair.before == pair.after)
    pair.verdict = CG_VERDICT_SAME;
  else
    pair.verdict = pair.after > pair.before ? CG_VERDICT_GREW : CG_VERDICT_FELL;
  return pair;
}

void
cg_noise_free (CgNoise *self)
{
  g_free (self->spreads[FALSE]);
  g_free (self->spreads[TRUE]);
  g_free (self);
}
