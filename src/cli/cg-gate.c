#include "cli/cg-gate.h"

#include "analysis/costs/cg-propagation.h"
#include "base/cg-error.h"
#include "model/cg-comparison.h"

#include <glib/gi18n.h>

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

  if (n_own > 0 && n_base > 0 && n_own != n_base && compare->base_parts == NULL)
    g_printerr (_ ("callgaze-cli: warning: the sides have different numbers of files, %u and %u. "
                   "The files of a side are added up, as the parts of one run.\n"),
                n_base, n_own);
}

static gboolean
check_whole (CgProfile *profile, const char *name, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);

  if (!cg_profile_is_damaged (profile))
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
               _ ("%s is damaged or cut short, so --fail-above cannot judge it"), shown);
  return FALSE;
}

/* A profiler that failed to start leaves such a file, and it would pass as a perfect improvement.
 */
static gboolean
check_evidence (const CgComparedSide *side, GError **error)
{
  const CgFigures *figures = side->figures;
  g_autoptr (CgCostArray) totals = side->total == 0 ? cg_figures_compute_totals (figures) : NULL;

  for (guint i = 0; totals != NULL && i < totals->length; i++)
    if (cg_cost_weight (totals->costs[i]) > 0)
      return TRUE;
  if (totals == NULL)
    return TRUE;
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                       _ ("The side after holds no costs at all, so --fail-above cannot judge it"));
  return FALSE;
}

gboolean
cg_gate_check (const CgCommand *command, const CgAnalysis *analysis, double percent, GError **error)
{
  const CgComparedSide *sides = analysis->figures->comparison->sides;
  const CgPair totals = { sides[CG_BEFORE].total, sides[CG_AFTER].total };
  const char *on_gate = _ ("on --fail-above, which judges the whole total");

  cg_command_warn_idle (command->by_share, "--shares", on_gate);
  cg_command_warn_idle (command->search != NULL, "--search", on_gate);
  if (cg_pair_get_change (totals) == CG_COST_UNKNOWN)
    return cg_command_fail (error, _ ("--fail-above needs an event that has a total"));
  if (!check_whole (analysis->profile, command->files[0], error)
      || (analysis->state->compare.mode == CG_COMPARE_FILE
          && !check_whole (analysis->base, analysis->state->compare.base->name, error))
      || !check_evidence (&sides[CG_AFTER], error))
    return FALSE;
  if ((long double) cg_pair_get_change (totals) * 100
      <= (long double) ABS (totals.before) * percent)
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_THRESHOLD, _ ("The total grew by more than %g%%"),
               percent);
  return FALSE;
}
