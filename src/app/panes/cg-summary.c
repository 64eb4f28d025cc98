#include "app/panes/cg-summary.h"

#include "app/cg-target-menu.h"
#include "app/frame/cg-fit-bin.h"
#include "app/panes/cg-run-dots.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-entry-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 120

struct _CgSummary
{
  CgPane parent_instance;

  GtkWidget *heading;
  GtkLabel *name;
  GtkLabel *location;
  GtkLabel *inclusive;
  GtkLabel *self_cost;
  GtkLabel *calls;
  GtkButton *cycle_button;
  GtkMenuButton *menu_button;
};

G_DEFINE_FINAL_TYPE (CgSummary, cg_summary, CG_TYPE_PANE)

/* Each figure is in a box with its caption. */
static void
show_figure (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_remove_css_class (GTK_WIDGET (label), "dim-label");
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), *text != '\0');
}

static void
show_cost (GtkLabel *label, const CgFigures *figures, CgCost cost, gboolean lower_bound)
{
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (figures, cost), lower_bound);
  g_autofree char *value = cg_text_for_cost (cg_figures_get_event_type (figures), cost);
  g_autofree char *text = g_strconcat (share, *share != '\0' ? " · " : "", value, NULL);

  show_figure (label, text);
}

static void
show_change (GtkLabel *label, const CgFigures *figures, CgPair pair)
{
  g_autofree char *change = cg_text_for_change (figures, pair);
  g_autofree char *ratio = cg_text_for_ratio (pair);
  g_autofree char *text = g_strconcat (change, *ratio != '\0' ? " · " : "", ratio, NULL);

  show_figure (label, text);
  if (cg_pair_is_noise (pair))
    gtk_widget_add_css_class (GTK_WIDGET (label), "dim-label");
}

static void
show_cycle (CgSummary *self, const CgEntry *function)
{
  const CgCallGraph *graph = function->figures->graph;
  const guint number = cg_entry_get_cycle_number (function);

  gtk_widget_set_visible (GTK_WIDGET (self->cycle_button), number > 0);
  if (number > 0)
    {
      g_autofree char *label = g_strdup_printf (_ ("In Cycle %u"), number);
      g_autoptr (CgTarget) cycle =
          cg_target_new_for_node (graph, graph->cycle_of[function->row.node]);

      gtk_button_set_label (self->cycle_button, label);
      gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self->cycle_button),
                                              cg_target_to_variant (cycle));
    }
}

static void
show_function (CgSummary *self, const CgEntry *function)
{
  const CgFigures *figures = function->figures;
  g_autofree char *name = cg_entry_dup_name (function);
  g_autofree char *short_name = cg_text_brief_name (name, MAX_NAME_CHARS);
  g_autofree char *location = cg_entry_dup_location (function);
  g_autofree char *short_location = cg_text_truncate (location, MAX_NAME_CHARS);
  g_autofree char *calls = cg_text_for_count (function->row.count);
  g_autofree char *description = cg_entry_describe (function);

  gtk_label_set_text (self->name, short_name);
  gtk_label_set_text (self->location, short_location);
  gtk_widget_set_visible (GTK_WIDGET (self->location), *location != '\0');
  gtk_widget_set_tooltip_text (gtk_widget_get_parent (GTK_WIDGET (self->name)), description);
  show_cost (self->inclusive, figures, function->row.inclusive, cg_entry_is_bound (function));
  show_cost (self->self_cost, figures, function->row.self, FALSE);
  show_figure (self->calls, calls);
  show_cycle (self, function);
  if (figures->comparison == NULL)
    return;
  show_change (self->inclusive, figures, cg_figures_get_pair (figures, function->row.node, TRUE));
  show_change (self->self_cost, figures, cg_figures_get_pair (figures, function->row.node, FALSE));
  show_figure (self->calls, "");
}

static void
create_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (CgTarget) target = cg_session_dup_selection (cg_pane_find_session (button));
  g_autoptr (GMenuModel) menu = cg_target_menu_new (target);

  gtk_menu_button_set_menu_model (button, menu);
}

static void
cg_summary_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgSummary *self = CG_SUMMARY (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgId node = cg_session_get_selected (session);

  gtk_widget_set_visible (self->heading, node != CG_NONE);
  if (node != CG_NONE && (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION)))
    {
      const CgEntry function = cg_entry_for_function (analysis->figures, node);

      show_function (self, &function);
    }
}

static void
cg_summary_class_init (CgSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_summary_update;
  g_type_ensure (CG_TYPE_RUN_DOTS);
  g_type_ensure (CG_TYPE_FIT_BIN);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("summary.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgSummary, heading);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, name);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, location);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, inclusive);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, self_cost);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, calls);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, cycle_button);
  gtk_widget_class_bind_template_child (widget_class, CgSummary, menu_button);
}

static void
cg_summary_init (CgSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, NULL, NULL);
}
