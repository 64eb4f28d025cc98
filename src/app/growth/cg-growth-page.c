#include "app/growth/cg-growth-page.h"

#include "app/cg-target-menu.h"
#include "app/table/cg-table.h"
#include "present/cg-entry-text.h"
#include "present/cg-growth-text.h"
#include "present/cg-numbers.h"
#include "render/cg-growth-plot.h"
#include "state/cg-note-map.h"

#include <glib/gi18n.h>
#include <math.h>

#define WORD_COLUMN_WIDTH 88
#define EXPONENT_COLUMN_WIDTH 104

enum
{
  COLUMN_NAME,
  COLUMN_LAW,
  COLUMN_EXPONENT,
  COLUMN_FIT,
  COLUMN_LARGEST,
  COLUMN_FORECAST,
};

struct _CgGrowthPage
{
  CgPane parent_instance;

  GtkLabel *headline;
  GtkLabel *detail;
  GtkWidget *plot;
  CgTable *table;

  CgGrowth *growth;        /* NULL until it is known, and if the event has none */
  const CgCurve *selected; /* may be NULL */
  GPtrArray *notes;        /* of the cell that is being filled */
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgGrowthPage, cg_growth_page, CG_TYPE_PANE)

static CgTarget *
dup_target (gpointer owner, guint row)
{
  const CgGrowth *growth = CG_GROWTH_PAGE (owner)->growth;

  return cg_target_new_for_node (growth->figures->graph, growth->curves.items[row].function);
}

static const GPtrArray *
find_notes (CgGrowthPage *self, guint row)
{
  g_autoptr (CgTarget) target = dup_target (self, row);

  return cg_pane_find_notes (self, target, self->notes);
}

static void
fill_cost (const CgGrowth *growth, double share, CgCost cost, CgCellContent *content)
{
  content->style = CG_CELL_COST;
  content->share = share;
  content->text = cg_text_for_share (share, FALSE);
  content->value = cg_text_for_cost (cg_figures_get_event_type (growth->figures), cost);
}

static void
fill (gpointer owner, guint row, guint column, CgCellContent *content)
{
  const CgGrowth *growth = CG_GROWTH_PAGE (owner)->growth;
  const CgCurve *curve = &growth->curves.items[row];

  content->hue = cg_growth_get_hue (growth, curve);
  if (column == COLUMN_NAME)
    {
      content->style = CG_CELL_NAME;
      content->text = cg_call_graph_dup_name (growth->figures->graph, curve->function);
      content->notes = find_notes (owner, row);
    }
  else if (column == COLUMN_LARGEST)
    fill_cost (growth, cg_growth_get_share (growth, curve), curve->costs[growth->values.length - 1],
               content);
  else if (column == COLUMN_FORECAST)
    fill_cost (growth, cg_growth_get_forecast_share (growth, curve),
               curve->forecast < (double) G_MAXINT64 ? (CgCost) curve->forecast : CG_COST_UNKNOWN,
               content);
  else
    {
      content->is_faint = curve->law.fit == CG_FIT_POOR;
      content->text = column == COLUMN_LAW        ? cg_text_for_law (&curve->law)
                      : column == COLUMN_EXPONENT ? cg_text_for_exponent (&curve->law)
                                                  : g_strdup (cg_text_get_fit (&curve->law));
    }
}

static char *
describe (gpointer owner, guint row)
{
  const CgGrowth *growth = CG_GROWTH_PAGE (owner)->growth;

  return cg_notes_extend_description (find_notes (owner, row),
                                      cg_growth_describe (growth, &growth->curves.items[row]));
}

static void
select_row (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);

  cg_session_go_to (cg_pane_find_session (owner), target);
}

static void
activate_row (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);

  gtk_widget_activate_action_variant (owner, "win.show-in-source", cg_target_to_variant (target));
}

static CgGrowthPlot
get_plot (const CgGrowthPage *self)
{
  return (CgGrowthPlot){ self->growth,
                         self->selected,
                         { 0, 0, gtk_widget_get_width (self->plot),
                           gtk_widget_get_height (self->plot) } };
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer page)
{
  const CgGrowthPlot plot = get_plot (page);
  CgPainter painter;

  cg_painter_init (&painter, cr, cg_get_theme (),
                   pango_context_get_font_description (gtk_widget_get_pango_context (page)));
  if (plot.growth != NULL)
    cg_growth_plot_draw (&plot, &painter);
  cg_painter_clear (&painter);
}

static guint
pick (const CgGrowthPage *self, double x, double y)
{
  const CgGrowthPlot plot = get_plot (self);
  const CgCurve *curve =
      self->growth != NULL ? cg_growth_plot_pick (&plot, (CgPoint){ x, y }) : NULL;

  return curve != NULL ? (guint) (curve - self->growth->curves.items) : CG_NONE;
}

static void
on_plot_clicked (CgGrowthPage *self, int n_presses, double x, double y)
{
  if (pick (self, x, y) != CG_NONE)
    (n_presses > 1 ? activate_row : select_row) (self, pick (self, x, y));
}

static gboolean
on_plot_queried (CgGrowthPage *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = pick (self, x, y) != CG_NONE ? describe (self, pick (self, x, y)) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* Without a selected function that has a curve, the sentence is about the first. */
static void
show_selection (CgGrowthPage *self)
{
  const CgId node = cg_target_find_node (
      cg_session_get_state (cg_pane_find_session (self))->selected, self->growth->figures->graph);
  g_autofree char *headline = NULL;
  g_autofree char *detail = NULL;
  guint row = CG_NONE;

  for (guint i = 0; i < self->growth->curves.length; i++)
    if (self->growth->curves.items[i].function == node)
      row = i;
  self->selected = &self->growth->curves.items[row != CG_NONE ? row : 0];
  headline = cg_growth_dup_headline (self->growth, self->selected);
  detail = cg_growth_dup_detail (self->growth, self->selected);
  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->detail, detail);
  if (cg_table_get_selected (self->table) != row)
    {
      cg_table_set_selected (self->table, row);
      if (row != CG_NONE)
        cg_table_reveal (self->table, row);
    }
  gtk_widget_queue_draw (self->plot);
}

static void
set_title (CgGrowthPage *self, guint column, double value)
{
  g_autofree char *title = cg_text_for_value_title (value);

  gtk_column_view_column_set_title (cg_table_get_column (self->table, column), title);
}

static gpointer
fit (gpointer figures, GCancellable *cancellable, GError **error)
{
  return cg_growth_new (figures, error);
}

static void
on_fitted (gpointer owner, gpointer growth, const GError *error)
{
  CgGrowthPage *self = owner;

  g_clear_pointer (&self->growth, cg_growth_unref);
  self->growth = growth != NULL ? cg_growth_ref (growth) : NULL;
  self->selected = NULL;
  gtk_widget_set_visible (self->plot, growth != NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->headline)), growth != NULL);
  if (growth == NULL)
    {
      cg_table_refresh (self->table, 0, error->message);
      return;
    }
  set_title (self, COLUMN_LARGEST, cg_vector_last (&self->growth->values));
  set_title (self, COLUMN_FORECAST, cg_growth_get_horizon (self->growth));
  cg_table_refresh (self->table, (guint) self->growth->curves.length, "");
  show_selection (self);
}

static void
cg_growth_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { fit, on_fitted, (GDestroyNotify) cg_figures_unref,
                                  (GDestroyNotify) cg_growth_unref };
  CgGrowthPage *self = CG_GROWTH_PAGE (pane);

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    cg_job_start (&self->job, &kind,
                  cg_figures_ref (cg_analysis_get_own (cg_session_get_analysis (session))->figures),
                  self);
  if (self->growth != NULL && (change & CG_CHANGE_NOTES))
    cg_table_redraw (self->table);
  if (self->growth != NULL && (change & CG_CHANGE_SELECTION))
    show_selection (self);
}

static gboolean
cg_growth_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_GROWTH_PAGE (widget)->table));
}

static void
cg_growth_page_finalize (GObject *object)
{
  g_clear_pointer (&CG_GROWTH_PAGE (object)->growth, cg_growth_unref);
  g_ptr_array_unref (CG_GROWTH_PAGE (object)->notes);
  G_OBJECT_CLASS (cg_growth_page_parent_class)->finalize (object);
}

static void
cg_growth_page_class_init (CgGrowthPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_growth_page_finalize;
  CG_PANE_CLASS (klass)->update = cg_growth_page_update;
  widget_class->grab_focus = cg_growth_page_grab_focus;
  g_type_ensure (CG_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("growth-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgGrowthPage, headline);
  gtk_widget_class_bind_template_child (widget_class, CgGrowthPage, detail);
  gtk_widget_class_bind_template_child (widget_class, CgGrowthPage, plot);
  gtk_widget_class_bind_template_child (widget_class, CgGrowthPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_queried);
}

static void
cg_growth_page_init (CgGrowthPage *self)
{
  static const CgTableSource source = { fill,       describe, dup_target, activate_row,
                                        select_row, NULL,     NULL };

  self->notes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->plot), draw, self, NULL);
  cg_follow_theme (self->plot);
  cg_table_set_source (self->table, &source, self);
  cg_table_add_column (self->table, COLUMN_NAME, CG_NONE, _ ("Function, by self cost"),
                       CG_NAME_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_LAW, CG_NONE, _ ("Grows As"), WORD_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_EXPONENT, CG_NONE, _ ("Exponent"),
                       EXPONENT_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_FIT, CG_NONE, _ ("Fit"), WORD_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_LARGEST, CG_NONE, "", CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_FORECAST, CG_NONE, "", CG_COST_COLUMN_WIDTH);
}
