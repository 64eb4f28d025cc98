#include "cli/cg-gate.h"

#include "analysis/costs/cg-propagation.h"
#include "base/cg-error.h"
#include "base/cg-sort.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAMED 5

/* 0 if it is not known. */
static guint
count_files (const GPtrArray *inputs)
{
  guint n_files = 0;

  for (guint i = 0; inputs != NULL && i < inputs->len; i++)
    n_files += g_file_query_file_type (inputs->pdata[i], G_FILE_QUERY_INFO_NONE, NULL)
               != G_FILE_TYPE_DIRECTORY;
  return n_files;
}

void
cg_gate_warn_of_sides (const CgCommand *command, const CgAnalysis *analysis)
{
  const CgCompareSettings *compare = &analysis->state->compare;
  const guint n_own = count_files (command->document->inputs);
  const guint n_base = command->base != NULL ? count_files (compare->base->inputs) : 0;

  if (n_own > 0 && n_base > 0 && n_own != n_base && compare->base_parts == NULL
      && !cg_figures_have_runs (analysis->figures))
    g_printerr (_ ("callgaze-cli: warning: the sides have different numbers of files, %u and %u. "
                   "The files of a side are added up, as the parts of one run. With --runs, each "
                   "is a run.\n"),
                n_base, n_own);
}

static gboolean
check_whole (CgProfile *profile, const char *name, const char *option, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);

  if (!cg_profile_is_damaged (profile))
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
               _ ("%s is damaged or cut short, so %s cannot judge it"), shown, option);
  return FALSE;
}

/* A profiler that failed to start leaves such a file, and it would pass as a perfect improvement.
 */
static gboolean
check_evidence (const CgComparedSide *side, const char *option, GError **error)
{
  const CgFigures *figures = side->figures;
  g_autoptr (CgCostArray) totals = side->total == 0 ? cg_figures_compute_totals (figures) : NULL;

  for (guint i = 0; totals != NULL && i < totals->length; i++)
    if (cg_cost_weight (totals->costs[i]) > 0)
      return TRUE;
  if (totals == NULL)
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
               _ ("The side after holds no costs at all, so %s cannot judge it"), option);
  return FALSE;
}

static gboolean
grew_beyond (CgPair pair, CgCost base_total, double percent)
{
  return !cg_pair_is_noise (pair) && cg_pair_get_change (pair) != CG_COST_UNKNOWN
         && (long double) cg_pair_get_change (pair) * 100
                > (long double) ABS (base_total) * percent;
}

/* Lists those that fail, the worst first. Returns how many there are. */
static gsize
name_failing_functions (const CgAnalysis *analysis, double percent, GString *names)
{
  const CgFigures *figures = analysis->figures;
  g_autofree CgCost *changes = g_new (CgCost, (gsize) figures->graph->n_functions + 1);
  g_auto (CgIdVector) failing = { 0 };

  for (CgId function = 0; function < figures->graph->n_functions; function++)
    {
      const CgPair pair =
          cg_figures_get_pair (figures, function, analysis->ranking->compares_inclusive);

      changes[function] = cg_pair_get_change (pair);
      if (changes[function] > 0 && grew_beyond (pair, figures->comparison->before->total, percent))
        cg_vector_push (&failing, function);
    }
  cg_sort_by_cost (failing.items, failing.length, changes, FALSE);
  for (gsize i = 0; i < MIN (failing.length, MAX_NAMED); i++)
    {
      g_autofree char *name = cg_call_graph_dup_name (figures->graph, failing.items[i]);

      g_string_append_printf (names, "%s%s (+%.2f%%)", i > 0 ? ", " : "", name,
                              100 * (double) changes[failing.items[i]]
                                  / MAX (cg_cost_weight (figures->comparison->before->total), 1));
    }
  if (failing.length > MAX_NAMED)
    g_string_append (names, ", …");
  return failing.length;
}

static gboolean
check_limits (const CgAnalysis *analysis, CgGateLimits limits, GError **error)
{
  CgPair totals = cg_figures_get_total_pair (analysis->figures);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) message = g_string_new (NULL);
  const gulong n_failing =
      limits.function < INFINITY ? name_failing_functions (analysis, limits.function, names) : 0;

  /* Without runs, scripts rely on the plain totals. */
  if (!cg_figures_have_runs (analysis->figures))
    totals.verdict = CG_VERDICT_NONE;
  if (limits.total < INFINITY && grew_beyond (totals, totals.before, limits.total))
    g_string_append_printf (message, _ ("The total grew by more than %g%%"), limits.total);
  if (n_failing > 0)
    g_string_append_printf (g_string_append (message, message->len > 0 ? ". " : ""),
                            ngettext ("%'lu function grew by more than %g%% of the total: %s",
                                      "%'lu functions grew by more than %g%% of the total: %s",
                                      n_failing),
                            n_failing, limits.function, names->str);
  if (message->len > 0)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_THRESHOLD, message->str);
  return message->len == 0;
}

gboolean
cg_gate_check (const CgCommand *command, const CgAnalysis *analysis, CgGateLimits limits,
               GError **error)
{
  const CgFigures *figures = analysis->figures;
  const char *option = limits.total < INFINITY ? "--fail-above" : "--fail-function-above";
  const char *on_gate = _ ("on --fail-above, which judges the whole total");
  g_autofree char *lack = cg_comparison_describe_lack (figures);

  if (limits.total == INFINITY && limits.function == INFINITY)
    return TRUE;
  cg_command_warn_idle (command->by_share && limits.function == INFINITY, "--shares", on_gate);
  cg_command_warn_idle (command->search != NULL && limits.total < INFINITY, "--search", on_gate);
  cg_command_warn_idle (command->search != NULL && limits.function < INFINITY, "--search",
                        _ ("on --fail-function-above, which judges every function"));
  if (cg_pair_get_change (cg_figures_get_total_pair (figures)) == CG_COST_UNKNOWN
      || (limits.function < INFINITY
          && cg_event_type_is_ratio (cg_figures_get_event_type (figures))))
    return cg_command_fail (error, _ ("%s needs an event that has a total"), option);
  if (!check_whole (analysis->profile, command->files[0], option, error)
      || (analysis->state->compare.mode == CG_COMPARE_FILE
          && !check_whole (analysis->base, analysis->state->compare.base->name, option, error))
      || !check_evidence (&figures->comparison->sides[CG_AFTER], option, error))
    return FALSE;
  if (lack == NULL)
    return check_limits (analysis, limits, error);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA, lack);
  return FALSE;
}
