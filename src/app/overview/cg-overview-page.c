#include "app/overview/cg-overview-page.h"

#include "app/cg-file-window.h"
#include "app/cg-target-menu.h"
#include "app/overview/cg-finding-row.h"
#include "app/overview/cg-findings-job.h"
#include "app/overview/cg-label-panel.h"
#include "app/overview/cg-share-bar.h"
#include "base/cg-text.h"
#include "formats/cg-loader.h"
#include "present/cg-finding-text.h"
#include "present/cg-numbers.h"
#include "present/cg-run-text.h"
#include "render/cg-palette.h"

#include <glib/gi18n.h>

/* From this width on, the two lists stand side by side. */
#define TWO_COLUMN_WIDTH 1080
#define WIDE_SIZE 1260
#define NARROW_SIZE 800
#define MAX_TOOLTIP_CHARS 400
#define LEAST_OWNER_SHARE 0.005

struct _CgOverviewPage
{
  CgPane parent_instance;

  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
  GtkWidget *content;
  GtkLabel *title;
  GtkLabel *facts;
  GtkWidget *owners;
  CgShareBar *owner_bar;
  GtkBox *legend;
  GtkWidget *columns;
  AdwPreferencesGroup *findings_group;
  GtkListBox *findings_list;
  GtkLabel *nothing;
  AdwPreferencesGroup *top_group;
  GtkListBox *top_list;

  CgJob job;
  CgFindings *findings; /* that are shown; NULL at first */
};

G_DEFINE_FINAL_TYPE (CgOverviewPage, cg_overview_page, CG_TYPE_PANE)

static void
show_run (CgOverviewPage *self)
{
  const CgAnalysis *analysis = self->findings->analysis;
  CgFileWindow *window = CG_FILE_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autofree char *command = cg_run_dup_command (analysis);
  g_autofree char *file =
      cg_file_dup_display_name (cg_open_file_get_file (cg_file_window_get_open_file (window)));
  g_autofree char *title = cg_text_truncate (command != NULL ? command : file, MAX_TOOLTIP_CHARS);
  g_autofree char *facts = cg_run_describe (analysis, self->findings->n_samples);

  gtk_label_set_text (self->title, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), title);
  gtk_label_set_text (self->facts, facts);
}

static GtkWidget *
new_label (const char *text, const char *style_class)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes",
                       (const char *[]){ style_class, NULL }, NULL);
}

static void
show_owners (CgOverviewPage *self)
{
  static const double hues[] = { CG_HUE_MODULE (0), CG_HUE_LIBRARY, CG_HUE_RUNTIME, CG_HUE_KERNEL };
  gboolean has_others = FALSE;

  cg_share_bar_clear (self->owner_bar);
  cg_box_remove_all (self->legend);
  for (CgOwner owner = 0; owner < CG_N_OWNERS; owner++)
    {
      const double share =
          cg_figures_get_share (self->findings->analysis->figures, self->findings->by_owner[owner]);
      g_autofree char *figure = cg_text_for_rough_share (share);
      CgShareBar *dot;

      if (!(share >= LEAST_OWNER_SHARE))
        continue;
      has_others |= owner != CG_OWNER_USER;
      dot = g_object_new (CG_TYPE_SHARE_BAR, NULL);
      cg_share_bar_add (dot, 1, hues[owner]);
      cg_share_bar_add (self->owner_bar, share, hues[owner]);
      gtk_box_append (self->legend, GTK_WIDGET (dot));
      gtk_box_append (self->legend, new_label (cg_owner_get_title (owner), NULL));
      gtk_box_append (self->legend, new_label (figure, "dim-label"));
    }
  gtk_widget_set_visible (self->owners, has_others);
}

static void
update_rows (CgOverviewPage *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->findings_list, i)) != NULL; i++)
    cg_finding_row_update (CG_FINDING_ROW (row),
                           cg_session_get_annotations (cg_pane_find_session (self)));
}

static void
show_findings (CgOverviewPage *self)
{
  const gboolean is_comparison = self->findings->analysis->figures->comparison != NULL;

  cg_list_box_remove_all (self->findings_list);
  for (gsize i = 0; i < self->findings->list.length; i++)
    gtk_list_box_append (self->findings_list,
                         cg_finding_row_new (self->findings, &self->findings->list.items[i]));
  update_rows (self);
  adw_preferences_group_set_title (self->findings_group,
                                   is_comparison ? _ ("What Changed") : _ ("Findings"));
  adw_preferences_group_set_description (
      self->findings_group,
      self->findings->list.length > 0 ? _ ("Choose one to see what proves it") : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->findings_list), self->findings->list.length > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->nothing), self->findings->list.length == 0);
  gtk_label_set_text (self->nothing, is_comparison ? _ ("No function clearly explains a change")
                                                   : _ ("Nothing stands out"));
}

static GtkWidget *
new_top_row (const CgFindings *findings, CgTopFunction top)
{
  const CgAnalysis *analysis = findings->analysis;
  g_autofree char *whole = cg_call_graph_dup_name (analysis->graph, top.function);
  g_autofree char *tooltip = cg_text_truncate (whole, MAX_TOOLTIP_CHARS);
  g_autofree char *name = cg_findings_dup_name (findings, top.function);
  g_autofree char *cost =
      cg_text_for_cost (cg_figures_get_event_type (analysis->figures), top.cost);
  g_autofree char *share =
      cg_text_for_share (cg_figures_get_share (analysis->figures, top.cost), FALSE);
  g_autofree char *spoken = g_strjoin (", ", name, share, cost, NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "tooltip-text", tooltip, NULL);
  CgShareBar *bar = g_object_new (CG_TYPE_SHARE_BAR, NULL);
  GtkWidget *labels[] = { new_label (name, NULL), new_label (cost, "dim-label"),
                          new_label (share, NULL) };

  g_object_set (labels[0], "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars",
                1, NULL);
  g_object_set (labels[2], "xalign", 1.0, "width-chars", 6, NULL);
  for (int i = 0; i < (int) G_N_ELEMENTS (labels); i++)
    gtk_grid_attach (grid, labels[i], i, 0, 1, 1);
  cg_share_bar_add (bar, cg_figures_get_share (analysis->figures, top.cost),
                    cg_palette_get_hue (analysis, top.function));
  gtk_grid_attach (grid, GTK_WIDGET (bar), 0, 1, G_N_ELEMENTS (labels), 1);
  cg_control_set_name (row, spoken);
  return row;
}

static void
show_top_functions (CgOverviewPage *self)
{
  const CgFindings *findings = self->findings;
  const gboolean is_charged =
      findings->top_is_mine && findings->analysis->graph->n_calls > 0
      && findings->by_owner[CG_OWNER_USER] < findings->analysis->figures->total;

  cg_list_box_remove_all (self->top_list);
  for (gsize i = 0; i < findings->top.length; i++)
    gtk_list_box_append (self->top_list, new_top_row (findings, findings->top.items[i]));
  adw_preferences_group_set_title (self->top_group, findings->top_is_mine ? _ ("Your Top Functions")
                                                                          : _ ("Top Functions"));
  adw_preferences_group_set_description (
      self->top_group, is_charged ? _ ("With the library code that each one calls")
                       : findings->top_is_mine
                           ? _ ("By self cost")
                           : _ ("By self cost, as hardly any code seems to be yours"));
  gtk_widget_set_visible (GTK_WIDGET (self->top_group), findings->top.length > 0);
}

/* Until the page has been laid out it goes by the window, which it mostly fills: that spares a
 * frame that shows nothing. */
static double
guess_width (CgOverviewPage *self)
{
  const double width =
      gtk_adjustment_get_page_size (gtk_scrolled_window_get_hadjustment (self->scroller));
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  int default_width, default_height;

  gtk_window_get_default_size (window, &default_width, &default_height);
  return width > 0 ? width : MAX (gtk_widget_get_width (GTK_WIDGET (window)), default_width);
}

static void
arrange (CgOverviewPage *self)
{
  const gboolean is_wide = guess_width (self) >= TWO_COLUMN_WIDTH
                           && gtk_widget_get_visible (GTK_WIDGET (self->top_group));
  const int size = is_wide ? WIDE_SIZE : NARROW_SIZE;
  const gboolean has_focus = gtk_widget_has_focus (GTK_WIDGET (self->scroller));
  const gboolean was_hidden = !gtk_widget_get_visible (self->content);

  g_object_set (gtk_layout_manager_get_layout_child (gtk_widget_get_layout_manager (self->columns),
                                                     GTK_WIDGET (self->top_group)),
                "column", is_wide, "row", !is_wide, NULL);
  g_object_set (self->clamp, "maximum-size", size, "tightening-threshold", size, NULL);
  gtk_widget_set_visible (self->content, self->findings != NULL);
  if (has_focus && was_hidden)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
arrange_on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  arrange (CG_OVERVIEW_PAGE (widget));
  return G_SOURCE_REMOVE;
}

/* The width changes while sizes are being given out, which is no time to ask for others. */
static void
queue_arrange (CgOverviewPage *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), arrange_on_tick, NULL, NULL);
}

static void
on_found (gpointer owner, gpointer findings, const GError *error)
{
  CgOverviewPage *self = owner;
  const gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (findings == NULL)
    return;
  g_clear_pointer (&self->findings, cg_findings_unref);
  self->findings = cg_findings_ref (findings);
  show_run (self);
  show_owners (self);
  show_findings (self);
  show_top_functions (self);
  arrange (self);
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
cg_overview_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = CG_FINDINGS_JOB (on_found);
  CgOverviewPage *self = CG_OVERVIEW_PAGE (pane);
  g_autoptr (CgFindings) kept = cg_findings_take_kept (cg_session_get_analysis (session));

  if (kept != NULL)
    {
      cg_job_cancel (&self->job);
      on_found (self, kept, NULL);
    }
  else if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    cg_job_start (&self->job, &kind, cg_analysis_ref (cg_session_get_analysis (session)), self);
  if (change & CG_CHANGE_NOTES)
    update_rows (self);
}

/* While a job runs, the rows speak of a view that has been left. */
static void
prove (CgOverviewPage *self, CgFindingRow *row)
{
  if (!cg_job_is_running (&self->job))
    cg_finding_row_prove (row);
}

static CgTarget *
dup_top_target (CgOverviewPage *self, GtkListBoxRow *row)
{
  return cg_target_new_for_node (
      self->findings->analysis->graph,
      self->findings->top.items[gtk_list_box_row_get_index (row)].function);
}

static void
open_function (CgOverviewPage *self, GtkListBoxRow *row)
{
  g_autoptr (CgTarget) target = dup_top_target (self, row);
  CgSession *session = cg_pane_find_session (self);
  CgViewState *state = cg_session_edit (session);

  cg_view_state_go_to (state, target);
  state->page = cg_choose_function_page (self->findings->analysis->graph);
  cg_session_commit (session, state);
}

static void
show_menu (CgOverviewPage *self, int n_presses, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->top_list, (int) y);
  g_autoptr (CgTarget) target = row != NULL ? dup_top_target (self, row) : NULL;

  if (target != NULL
      && gtk_widget_translate_coordinates (GTK_WIDGET (self->top_list), GTK_WIDGET (self), x, y, &x,
                                           &y))
    cg_target_menu_show (GTK_WIDGET (self), target, x, y);
}

static gboolean
on_key (CgOverviewPage *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (self->top_list));
  graphene_rect_t box;

  if (row == NULL || !cg_target_menu_is_key (key, modifiers)
      || !gtk_widget_compute_bounds (row, GTK_WIDGET (self->top_list), &box))
    return FALSE;
  show_menu (self, 1, box.size.width / 2, box.origin.y + box.size.height / 2);
  return TRUE;
}

static gboolean
cg_overview_page_grab_focus (GtkWidget *widget)
{
  CgOverviewPage *self = CG_OVERVIEW_PAGE (widget);
  GtkListBoxRow *first = gtk_list_box_get_row_at_index (self->findings_list, 0);

  return gtk_widget_grab_focus (first != NULL && gtk_widget_get_visible (self->content)
                                    ? GTK_WIDGET (first)
                                    : GTK_WIDGET (self->scroller));
}

static void
cg_overview_page_finalize (GObject *object)
{
  g_clear_pointer (&CG_OVERVIEW_PAGE (object)->findings, cg_findings_unref);
  G_OBJECT_CLASS (cg_overview_page_parent_class)->finalize (object);
}

static void
cg_overview_page_class_init (CgOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_overview_page_finalize;
  CG_PANE_CLASS (klass)->update = cg_overview_page_update;
  widget_class->grab_focus = cg_overview_page_grab_focus;
  g_type_ensure (CG_TYPE_LABEL_PANEL);
  g_type_ensure (CG_TYPE_SHARE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("overview-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, clamp);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, content);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, title);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, facts);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, owners);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, owner_bar);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, legend);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, columns);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, findings_group);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, findings_list);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, nothing);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, top_group);
  gtk_widget_class_bind_template_child (widget_class, CgOverviewPage, top_list);
  gtk_widget_class_bind_template_callback (widget_class, prove);
  gtk_widget_class_bind_template_callback (widget_class, open_function);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
cg_overview_page_init (CgOverviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller),
                           "notify::page-size", G_CALLBACK (queue_arrange), self,
                           G_CONNECT_SWAPPED);
  cg_pane_own_job (self, &self->job);
}
