#include "app/overview/cg-label-panel.h"

#include "analysis/filters/cg-labels.h"
#include "app/cg-widgets.h"
#include "app/overview/cg-share-bar.h"
#include "base/cg-text.h"
#include "present/cg-numbers.h"
#include "render/cg-palette.h"

#define MAX_VALUES 8
#define MAX_ROWS 32

struct _CgLabelPanel
{
  CgPane parent_instance;

  GtkWidget *group;
  GtkListBox *list;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgLabelPanel, cg_label_panel, CG_TYPE_PANE)

/* Returns the position of the filter for @label, or G_MAXUINT. */
static guint
find_filter (const GArray *filters, const char *label, gboolean by_key)
{
  for (guint i = 0; i < filters->len; i++)
    {
      const CgFilter *filter = &g_array_index (filters, CgFilter, i);
      const char *chosen = filter->target->function.name;

      if (filter->kind == CG_FILTER_LABEL
          && (by_key ? cg_labels_share_key (label, chosen) : g_str_equal (label, chosen)))
        return i;
    }
  return G_MAXUINT;
}

/* A value replaces the others of its key, and choosing it again shows them all. */
static void
choose (CgLabelPanel *self, GtkListBoxRow *row)
{
  CgSession *session = cg_pane_find_session (self);
  const char *label = g_object_get_data (G_OBJECT (row), "label");
  CgViewState *state = cg_session_edit (session);
  const gboolean was_chosen = find_filter (state->filters, label, FALSE) != G_MAXUINT;

  for (guint position; (position = find_filter (state->filters, label, TRUE)) != G_MAXUINT;)
    cg_filters_remove (&state->filters, position);
  if (!was_chosen)
    cg_filters_add_pattern (&state->filters, CG_FILTER_LABEL, label);
  cg_session_commit (session, state);
}

static GtkWidget *
new_row (const CgAnalysis *analysis, const CgLabelCost *value, CgCost total)
{
  const double share = total != 0 ? (double) value->cost / (double) total : 0;
  g_autofree char *name = cg_text_for_bytes (value->label);
  g_autofree char *cost =
      cg_text_for_cost (cg_figures_get_event_type (analysis->figures), value->cost);
  g_autofree char *percent = cg_text_for_share (share, FALSE);
  g_autofree char *figures = g_strjoin (" · ", cost, percent, NULL);
  g_autofree char *spoken = g_strjoin (", ", name, figures, NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);
  CgShareBar *bar = g_object_new (CG_TYPE_SHARE_BAR, NULL);
  const gboolean is_chosen =
      find_filter (analysis->state->filters, value->label, FALSE) != G_MAXUINT;

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL),
                   0, 0, 1, 1);
  if (is_chosen)
    gtk_grid_attach (grid, gtk_image_new_from_icon_name ("object-select-symbolic"), 1, 0, 1, 1);
  gtk_grid_attach (grid, gtk_label_new (figures), 2, 0, 1, 1);
  cg_share_bar_add (bar, share, CG_HUE_HEAT);
  gtk_grid_attach (grid, GTK_WIDGET (bar), 0, 1, 3, 1);
  cg_control_set_name (row, spoken);
  g_object_set_data_full (G_OBJECT (row), "label", g_strdup (value->label), g_free);
  return row;
}

static gpointer
split (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgAnalysis *own = cg_analysis_get_own (data);

  return cg_label_split_new (own->profile, own->figures->parts, own->figures->event);
}

static void
on_split (gpointer owner, gpointer result, const GError *error)
{
  CgLabelPanel *self = owner;
  const CgLabelSplit *found = result;
  const CgAnalysis *analysis = cg_session_get_analysis (cg_pane_find_session (self));
  const CgLabelCost *values = (const CgLabelCost *) found->rows->data;

  cg_list_box_remove_all (self->list);
  for (guint i = 0, n_of_key = 0, n_rows = 0; i < found->rows->len && n_rows < MAX_ROWS; i++)
    {
      n_of_key =
          i > 0 && cg_labels_share_key (values[i].label, values[i - 1].label) ? n_of_key + 1 : 0;
      if (n_of_key >= MAX_VALUES)
        continue;
      gtk_list_box_append (self->list, new_row (analysis, &values[i], found->total));
      n_rows++;
    }
  gtk_widget_set_visible (self->group, found->rows->len > 0);
}

static void
cg_label_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { split, on_split, (GDestroyNotify) cg_analysis_unref,
                                  (GDestroyNotify) cg_label_split_free };

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    cg_job_start (&CG_LABEL_PANEL (pane)->job, &kind,
                  cg_analysis_ref (cg_session_get_analysis (session)), pane);
}

static void
cg_label_panel_class_init (CgLabelPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_label_panel_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("label-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgLabelPanel, group);
  gtk_widget_class_bind_template_child (widget_class, CgLabelPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, choose);
}

static void
cg_label_panel_init (CgLabelPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
}
