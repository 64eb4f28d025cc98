#include "analysis/costs/cg-sample-counts.h"

#include "analysis/costs/cg-propagation.h"

static gboolean
has_format (const CgFigures *figures, const char *format)
{
  return g_str_equal (cg_profile_get_format (figures->graph->profile), format);
}

static CgCost
sum_event (const CgFigures *figures, CgId event)
{
  CgProfile *profile = figures->graph->profile;
  CgCost count = 0;

  for (CgId part = 0; event != CG_NONE && part < cg_profile_count_parts (profile); part++)
    if (cg_figures_has_part (figures, part))
      count = cg_cost_add_unless_unknown (count, cg_part_sum_event (profile, part, event));
  return count;
}

/* These formats have no other measure than the number of samples. */
static gboolean
has_only_samples (const CgFigures *figures)
{
  return has_format (figures, "folded") || has_format (figures, "perfsuite");
}

CgCost
cg_figures_count_samples (const CgFigures *figures)
{
  CgEventType *type = cg_figures_get_event_type (figures);
  CgCost count;

  if (has_only_samples (figures))
    return figures->graph->n_functions > 0 && cg_event_type_get_scale (type) == 1
                   && cg_event_type_get_formula (type) == NULL
               ? sum_event (figures, figures->event)
               : CG_COST_UNKNOWN;
  count = sum_event (figures, cg_profile_find_event (figures->graph->profile, "samples"));
  return count > 0 ? count : CG_COST_UNKNOWN;
}

CgCost
cg_figures_count_own_samples (const CgFigures *figures)
{
  CgEventType *type = cg_figures_get_event_type (figures);
  const char *name = cg_event_type_get_name (type);

  if (g_ascii_strcasecmp (name, "samples") == 0 || g_str_equal (name, "Smp"))
    return sum_event (figures, figures->event);
  /* The Flight Recorder's times are those of waits, which it does not sample. */
  return has_only_samples (figures) || has_format (figures, "perf-script")
                 || (cg_event_type_get_unit (type) == CG_UNIT_SECONDS
                     && !has_format (figures, "jfr"))
             ? cg_figures_count_samples (figures)
             : CG_COST_UNKNOWN;
}

/* Many tools write times and samples in Callgrind's format, without a unit. */
gboolean
cg_figures_are_exact (const CgFigures *figures)
{
  CgEventType *type = cg_figures_get_event_type (figures);

  return has_format (figures, "callgrind") && cg_event_type_get_unit (type) != CG_UNIT_SECONDS
         && !g_regex_match_simple ("time|sec|sample|smp|cycle|tick|clock|cpu|hits",
                                   cg_event_type_get_name (type), G_REGEX_CASELESS, 0);
}
