#include "present/cg-comparison-text.h"

#include "present/cg-numbers.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

char *
cg_text_for_side (const CgFigures *figures, CgCost cost)
{
  return figures->comparison->by_share
             ? cg_text_for_share (cg_figures_get_share (figures, cost), FALSE)
             : cg_text_for_cost (cg_figures_get_event_type (figures), cost);
}

char *
cg_text_for_change (const CgFigures *figures, CgPair pair)
{
  const CgCost change = cg_pair_get_change (pair);
  g_autofree char *size = NULL;

  if (pair.verdict == CG_VERDICT_SAME)
    return g_strdup (_ ("no change"));
  if (change == CG_COST_UNKNOWN || change == 0)
    return g_strdup (change == 0 ? "0" : "");
  /* Translators: percentage points */
  size = figures->comparison->by_share
             ? g_strdup_printf (_ ("%.1f pt"), 100 * fabs (cg_figures_get_share (figures, change)))
             : cg_text_for_cost (cg_figures_get_event_type (figures), ABS (change));
  return g_strconcat (change > 0 ? "+" : "−", size, NULL);
}

char *
cg_text_for_ratio (CgPair pair)
{
  const double ratio = pair.before > 0 && pair.after >= 0 && pair.verdict != CG_VERDICT_SAME
                           ? (double) pair.after / (double) pair.before
                           : NAN;

  return isnan (ratio) ? g_strdup ("") : g_strdup_printf ("%'.*f×", ratio < 100 ? 2 : 0, ratio);
}

char *
cg_text_for_pair (const CgFigures *figures, CgPair pair)
{
  g_autofree char *before = cg_text_for_side (figures, pair.before);
  g_autofree char *after = cg_text_for_side (figures, pair.after);
  g_autofree char *change = cg_text_for_change (figures, pair);
  g_autofree char *ratio = cg_text_for_ratio (pair);

  return *change != '\0' ? g_strdup_printf (*ratio != '\0' ? "%s → %s, %s (%s)" : "%s → %s, %s%s",
                                            before, after, change, ratio)
                         : g_strdup ("");
}

void
cg_comparison_describe (const CgFigures *figures, GString *text, const char *label, CgPair pair)
{
  g_autofree char *description = cg_text_for_pair (figures, pair);

  if (*description != '\0')
    g_string_append_printf (text, "\n%s %s", label, description);
}

char *
cg_comparison_describe_total (const CgFigures *figures)
{
  const CgPair pair = cg_figures_get_total_pair (figures);
  const CgCost change = cg_pair_get_change (pair);
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autofree char *before = cg_text_for_cost (event, pair.before);
  g_autofree char *after = cg_text_for_cost (event, pair.after);
  char *verdict = cg_comparison_describe_verdict (figures);

  if (verdict != NULL)
    return verdict;
  if (change == CG_COST_UNKNOWN)
    return g_strdup (_ ("This event has no total."));
  if (change == 0)
    return g_strdup_printf (_ ("The total stayed at %s."), after);
  /* Rounding must not hide the change. */
  if (g_str_equal (before, after))
    {
      g_free (before);
      g_free (after);
      before = cg_text_for_precise_cost (event, pair.before);
      after = cg_text_for_precise_cost (event, pair.after);
    }
  if (pair.before == 0)
    return g_strdup_printf (_ ("The total went from 0 to %s."), after);
  return g_strdup_printf (change > 0 ? _ ("The total rose by %.2f%%, from %s to %s.")
                                     : _ ("The total fell by %.2f%%, from %s to %s."),
                          100 * cg_cost_weight (change) / cg_cost_weight (pair.before), before,
                          after);
}

const char *
cg_comparison_get_subject (gboolean is_inclusive)
{
  return is_inclusive ? _ ("Function, by inclusive cost") : _ ("Function, by self cost");
}
