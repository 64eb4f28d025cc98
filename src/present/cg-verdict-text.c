#include "present/cg-verdict-text.h"

#include "base/cg-statistics.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define SMALLEST_P 0.001
/* Totals that cannot show a change of this part are too noisy. */
#define TOLERABLE_MARGIN 0.02

char *
cg_text_for_p (double p)
{
  return isnan (p) ? g_strdup ("")
                   : g_strdup_printf (p < SMALLEST_P ? "< %.3f" : "%.3f", MAX (p, SMALLEST_P));
}

static char *
dup_with_margin (const CgFigures *figures, CgCost cost, double margin)
{
  g_autofree char *mean = cg_text_for_cost (cg_figures_get_event_type (figures), cost);
  const double percent = 100 * margin / cg_cost_weight (cost);

  return isfinite (percent)
             ? g_strdup_printf ("%s ±%.*f%%", mean, percent > 0 && percent < 0.95, percent)
             : g_steal_pointer (&mean);
}

char *
cg_text_for_mean (const CgFigures *figures, CgId node, gboolean inclusive, CgSide side)
{
  const CgPair pair = cg_figures_get_pair (figures, node, inclusive);
  const CgCost cost = side == CG_BEFORE ? pair.before : pair.after;
  const double margin = cg_figures_get_margin (figures, node, inclusive, side);
  g_autofree char *share = NULL;

  if (!figures->comparison->by_share)
    return dup_with_margin (figures, cost, margin);
  share = cg_text_for_share (cg_figures_get_share (figures, cost), FALSE);
  return isnan (margin) || cost == 0
             ? g_steal_pointer (&share)
             : g_strdup_printf ("%s ±%.1f", share, 100 * margin / (double) figures->total);
}

char *
cg_comparison_describe_verdict (const CgFigures *figures)
{
  const CgNoise *noise = figures->comparison->noise;
  const CgPair pair = cg_figures_get_total_pair (figures);
  const CgCost change = cg_pair_get_change (pair);
  const gboolean has_spread =
      noise != NULL && noise->n_runs[CG_BEFORE] + noise->n_runs[CG_AFTER] > 2;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  if (noise == NULL || change == CG_COST_UNKNOWN || noise->evidence == CG_EVIDENCE_EXACT
      || (!has_spread && (change == 0 || pair.verdict > CG_VERDICT_SAME)))
    return NULL;
  before =
      dup_with_margin (figures, pair.before, has_spread ? noise->of_total.margins[CG_BEFORE] : NAN);
  after =
      dup_with_margin (figures, pair.after, has_spread ? noise->of_total.margins[CG_AFTER] : NAN);
  if (pair.verdict == CG_VERDICT_SAME)
    return g_strdup_printf (_ ("No change in the total beyond noise: %s before, %s after."), before,
                            after);
  if (pair.verdict < CG_VERDICT_SAME)
    return g_strdup_printf (_ ("No verdict on the total: %s before, %s after."), before, after);
  if (pair.before == 0)
    return NULL;
  return g_strdup_printf (change > 0 ? _ ("The total rose by %.1f%%, from %s to %s.")
                                     : _ ("The total fell by %.1f%%, from %s to %s."),
                          100 * cg_cost_weight (change) / cg_cost_weight (pair.before), before,
                          after);
}

char *
cg_comparison_sum_up (const CgFigures *figures, gboolean inclusive)
{
  guint counts[CG_VERDICT_FELL + 1] = { 0 };
  guint n_grew, n_fell;
  CgVerdict total;

  if (!cg_figures_have_runs (figures))
    return NULL;
  total = cg_figures_get_total_pair (figures).verdict;
  if (figures->comparison->noise->evidence == CG_EVIDENCE_TOO_FEW)
    return g_strdup (_ ("No verdict."));
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    counts[cg_figures_get_pair (figures, function, inclusive).verdict]++;
  n_grew = counts[CG_VERDICT_GREW];
  n_fell = counts[CG_VERDICT_FELL];
  if (n_grew > 0 && n_fell > 0)
    return g_strdup_printf (
        ngettext ("%'u function grew, and %'u fell.", "%'u functions grew, and %'u fell.", n_grew),
        n_grew, n_fell);
  if (n_grew > 0)
    return g_strdup_printf (ngettext ("%'u function grew.", "%'u functions grew.", n_grew), n_grew);
  if (n_fell > 0)
    return g_strdup_printf (ngettext ("%'u function fell.", "%'u functions fell.", n_fell), n_fell);
  return g_strdup (total == CG_VERDICT_GREW ? _ ("The total grew, but no one function clearly did.")
                   : total == CG_VERDICT_FELL
                       ? _ ("The total fell, but no one function clearly did.")
                       : _ ("No change beyond noise."));
}

char *
cg_comparison_describe_evidence (const CgFigures *figures)
{
  const CgNoise *noise = figures->comparison->noise;

  if (!cg_figures_have_runs (figures))
    return NULL;
  if (noise->evidence == CG_EVIDENCE_EXACT)
    return g_strdup (_ ("The counts are exact, so every change is real."));
  if (noise->evidence == CG_EVIDENCE_SAMPLES)
    return g_strdup (_ ("With one run a side, changes are judged by their sample counts alone."));
  return g_strdup_printf (_ ("Means of %'u and %'u runs, with their 95%% intervals."),
                          noise->n_runs[CG_BEFORE], noise->n_runs[CG_AFTER]);
}

char *
cg_comparison_describe_lack (const CgFigures *figures)
{
  const CgNoise *noise = figures->comparison->noise;

  if (!cg_figures_have_runs (figures) || noise->evidence == CG_EVIDENCE_EXACT
      || noise->evidence == CG_EVIDENCE_RUNS)
    return NULL;
  return g_strdup_printf (_ ("Too few runs to tell a change from the machine’s noise: at least %d "
                             "are needed on each side, and there are %'u before and %'u after."),
                          CG_LEAST_RUNS, noise->n_runs[CG_BEFORE], noise->n_runs[CG_AFTER]);
}

char *
cg_comparison_describe_drift (const CgFigures *figures, const char *remedy)
{
  const CgNoise *noise = figures->comparison->noise;
  const CgPair pair = cg_figures_get_total_pair (figures);
  double margin;

  if (noise == NULL || noise->evidence != CG_EVIDENCE_RUNS || noise->by_share || pair.before <= 0
      || figures->comparison->sides[CG_AFTER].figures->inputs != NULL)
    return NULL;
  margin = noise->of_total.error * cg_student_find_t (CG_SIGNIFICANCE, noise->of_total.freedom);
  /* A change of twice the margin is plain even so. */
  if (margin <= TOLERABLE_MARGIN * (double) pair.before
      || cg_cost_weight (cg_pair_get_change (pair)) > 2 * margin)
    return NULL;
  /* Translators: the last is a sentence */
  return g_strdup_printf (_ ("The totals are too noisy to show a change of less than %.0f%%. %s"),
                          ceil (100 * margin / (double) pair.before), remedy);
}
