#include "app/panes/cg-comparison-bar.h"

#include "app/cg-widgets.h"
#include "app/overview/cg-findings-job.h"
#include "model/cg-comparison.h"
#include "model/cg-part-groups.h"
#include "present/cg-finding-text.h"
#include "present/cg-run-text.h"
#include "present/cg-time-text.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>

struct _CgComparisonBar
{
  CgPane parent_instance;

  GtkWidget *bar;
  GtkLabel *total;
  GtkLabel *causes;
  GtkLabel *sides;
  GtkLabel *caution;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgComparisonBar, cg_comparison_bar, CG_TYPE_PANE)

static char *
describe_parts (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  guint n_selected = 0;
  CgId last = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (cg_figures_has_part (figures, part))
      {
        n_selected++;
        last = part;
      }
  return n_selected == 1 ? g_strdup (cg_part_get_label (cg_profile_get_part (profile, last)))
                         : cg_parts_describe (profile, figures->parts);
}

static char *
name_side (const CgAnalysis *analysis, CgSide side)
{
  const CgComparison *comparison = analysis->figures->comparison;
  const CgCompareSettings *settings = &analysis->state->compare;
  const gboolean is_own = side == comparison->own_side;

  if (settings->mode == CG_COMPARE_PARTS)
    return describe_parts (comparison->sides[side].figures);
  if (settings->mode == CG_COMPARE_FILE && cg_figures_have_runs (analysis->figures))
    return cg_parts_kind_count (CG_PARTS_RUNS, comparison->noise->n_runs[side]);
  if (settings->mode == CG_COMPARE_FILE)
    return g_strdup (is_own                   ? _ ("this profile")
                     : settings->base != NULL ? settings->base->name
                                              : _ ("the base"));
  if (settings->mode == CG_COMPARE_REST && !is_own)
    return g_strdup (_ ("the rest of the run"));
  return cg_text_for_range (is_own ? analysis->state->range : settings->base_range,
                            analysis->profile);
}

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
  g_free (text);
}

static void
show_caution (CgComparisonBar *self, const CgFigures *figures)
{
  char *text = cg_comparison_describe_lack (figures);

  if (text == NULL)
    text = cg_comparison_describe_drift (
        figures, _ ("Turn on Shares to cancel a machine’s changing speed."));
  gtk_widget_set_visible (GTK_WIDGET (self->caution), text != NULL);
  if (text != NULL)
    take_text (self->caution, text);
}

static void
on_found (gpointer owner, gpointer findings, const GError *error)
{
  if (findings != NULL)
    take_text (CG_COMPARISON_BAR (owner)->causes,
               ((const CgFindings *) findings)->list.length > 0
                   ? cg_findings_describe_causes (findings)
                   : g_strdup (_ ("No function clearly explains a change.")));
}

static void
cg_comparison_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = CG_FINDINGS_JOB (on_found);
  CgComparisonBar *self = CG_COMPARISON_BAR (pane);
  CgAnalysis *analysis = cg_session_get_analysis (session);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  gtk_widget_set_visible (self->bar, analysis->figures->comparison != NULL);
  if (analysis->figures->comparison == NULL || !(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  before = name_side (analysis, CG_BEFORE);
  after = name_side (analysis, CG_AFTER);
  take_text (self->total, cg_run_describe (analysis, CG_COST_UNKNOWN));
  take_text (self->causes, g_strdup (""));
  show_caution (self, analysis->figures);
  take_text (self->sides, g_strdup_printf (_ ("Before: %s · After: %s"), before, after));
  cg_job_start (&self->job, &kind, cg_analysis_ref (analysis), self);
}

static void
cg_comparison_bar_class_init (CgComparisonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_comparison_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("comparison-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, total);
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, causes);
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, sides);
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, caution);
}

static void
cg_comparison_bar_init (CgComparisonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
}
