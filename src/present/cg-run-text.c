#include "present/cg-run-text.h"

#include "analysis/costs/cg-propagation.h"
#include "model/cg-heap-events.h"
#include "model/cg-part-groups.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* perf stores its own command line. Returns the program's, which is lent and may be empty. */
static const char *
skip_perf (const char *command)
{
  static const char pattern[] =
      "^(?:\\S*/)?perf\\S* record(?:"
      " (?:-[a-zA-Z]*[FeocptCmjDGukr]"
      "|--(?:call-graph|freq|event|output|count|pid|tid|cpu|mmap-pages|delay|clockid|filter)) \\S+"
      "| -(?!- )\\S+)*+(?: --)? ?";
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  if (g_regex_match (regex, command, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return command + end;
}

char *
cg_run_dup_command (const CgAnalysis *analysis)
{
  const CgFigures *figures = cg_analysis_get_own (analysis)->figures;
  g_autofree char *command = NULL;
  const char *program;

  for (CgId part = 0; command == NULL && part < cg_profile_count_parts (analysis->profile); part++)
    if (cg_figures_has_part (figures, part))
      command = cg_execution_info_dup_text (
          cg_part_get_info (cg_profile_get_part (analysis->profile, part)), CG_INFO_COMMAND);
  program = command != NULL ? skip_perf (g_strstrip (command)) : "";
  return *program != '\0' ? g_strdup (program) : NULL;
}

/* Parts run side by side, so the longest of them stands for the run. 0 if it is not known. */
static double
get_seconds (const CgAnalysis *analysis)
{
  double seconds = 0;

  if (!isnan (cg_profile_get_seconds (analysis->profile)))
    return cg_profile_get_seconds (analysis->profile);
  for (CgId part = 0; part < cg_profile_count_parts (analysis->profile); part++)
    if (cg_figures_has_part (analysis->figures, part))
      seconds = fmax (seconds, cg_execution_info_get_wall_seconds (cg_part_get_info (
                                   cg_profile_get_part (analysis->profile, part))));
  return seconds;
}

/* That a range costs less than the rest of its run is no news. */
static char *
describe_comparison (const CgAnalysis *analysis)
{
  const CgComparison *comparison = analysis->figures->comparison;
  CgEventType *event = cg_figures_get_event_type (analysis->figures);
  g_autofree char *before = cg_text_for_cost (event, comparison->sides[CG_BEFORE].total);
  g_autofree char *after = cg_text_for_cost (event, comparison->sides[CG_AFTER].total);

  return comparison->by_share && analysis->state->compare.mode == CG_COMPARE_REST
             ? g_strdup_printf (_ ("Shares of %s against shares of %s."), after, before)
             : cg_comparison_describe_total (analysis->figures);
}

/* A memory profile is judged by several totals at once. */
static void
add_memory_totals (GPtrArray *facts, const CgAnalysis *analysis)
{
  static const CgHeapEvent shown[] = { CG_HEAP_PEAK, CG_HEAP_LEAKED, CG_HEAP_N_ALLOCATED };
  g_autoptr (CgCostArray) totals = NULL;

  if (cg_profile_find_held_event (analysis->profile) == CG_NONE
      || cg_range_is_moment (analysis->scope.range))
    return;
  totals = cg_figures_compute_totals (analysis->figures);
  for (gsize i = 0; i < G_N_ELEMENTS (shown); i++)
    {
      const CgId id = cg_profile_find_heap_event (analysis->profile, shown[i]);
      g_autofree char *title = NULL;
      g_autofree char *total = NULL;

      if (id == CG_NONE || id == analysis->figures->event || totals->costs[id] == CG_COST_UNKNOWN)
        continue;
      title = cg_text_for_event (cg_profile_get_event (analysis->profile, id));
      total = cg_text_for_cost (cg_profile_get_event (analysis->profile, id), totals->costs[id]);
      g_ptr_array_add (facts, g_strdup_printf (_ ("%s: %s"), title, total));
    }
}

char *
cg_run_describe (const CgAnalysis *analysis, CgCost n_samples)
{
  CgEventType *event = cg_figures_get_event_type (analysis->figures);
  g_autoptr (GPtrArray) facts = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *seconds = NULL;
  g_autofree char *title = cg_text_for_event (event);
  g_autofree char *total = cg_text_for_cost (event, analysis->figures->total);
  g_autofree char *samples = cg_text_for_count (n_samples);

  if (analysis->figures->comparison != NULL)
    return describe_comparison (analysis);
  seconds = cg_text_for_seconds (get_seconds (analysis));
  if (!cg_scope_is_whole (analysis->scope))
    g_ptr_array_add (facts, cg_text_for_range (analysis->scope.range, analysis->profile));
  else if (get_seconds (analysis) > 0)
    g_ptr_array_add (facts, g_strdup_printf (_ ("Ran for %s"), seconds));
  if (*total != '\0')
    g_ptr_array_add (facts, g_strdup_printf (_ ("%s: %s"), title, total));
  add_memory_totals (facts, analysis);
  if (n_samples > 0 && n_samples != analysis->figures->total)
    g_ptr_array_add (
        facts, g_strdup_printf (ngettext ("%s sample", "%s samples", (gulong) n_samples), samples));
  if (cg_profile_count_parts (analysis->profile) > 1)
    g_ptr_array_add (facts, cg_parts_describe (analysis->profile, analysis->figures->parts));
  return facts->len > 0 ? g_strjoinv (" · ", (GStrv) facts->pdata) : g_strdup ("");
}
