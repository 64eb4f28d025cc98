#include "app/panes/cg-comparison-bar.h"

#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "present/cg-comparison-text.h"
#include "render/cg-legend.h"

#include <glib/gi18n.h>

struct _CgComparisonBar
{
  CgPane parent_instance;

  GtkWidget *bar;
  GtkLabel *total;
  GtkLabel *causes;
  GtkLabel *sides;
  GtkDrawingArea *legend;
};

G_DEFINE_FINAL_TYPE (CgComparisonBar, cg_comparison_bar, CG_TYPE_PANE)

static char *
describe_parts (const CgFigures *figures)
{
  guint n_selected = 0;
  CgId last = 0;

  for (CgId part = 0; part < cg_profile_count_parts (figures->graph->profile); part++)
    if (cg_figures_has_part (figures, part))
      {
        n_selected++;
        last = part;
      }
  return n_selected == 1
             ? g_strdup (cg_part_get_label (cg_profile_get_part (figures->graph->profile, last)))
             : g_strdup_printf (ngettext ("%'u part", "%'u parts", n_selected), n_selected);
}

static char *
name_side (CgSession *session, CgSide side)
{
  const CgComparison *comparison = cg_session_get_analysis (session)->figures->comparison;
  g_autoptr (CgDocument) document = cg_session_dup_document (session);

  if (cg_session_get_state (session)->compare.mode == CG_COMPARE_PARTS)
    return describe_parts (comparison->sides[side].figures);
  return side == comparison->own_side ? g_strdup (_ ("this profile"))
                                      : cg_text_for_bytes (document->base_name);
}

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
  g_free (text);
}

static void
cg_comparison_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgComparisonBar *self = CG_COMPARISON_BAR (pane);
  const CgFigures *figures = cg_session_get_analysis (session)->figures;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  gtk_widget_set_visible (self->bar, figures->comparison != NULL);
  if (figures->comparison == NULL || !(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  before = name_side (session, CG_BEFORE);
  after = name_side (session, CG_AFTER);
  take_text (self->total, cg_comparison_describe_total (figures));
  take_text (self->causes, cg_comparison_describe_causes (figures));
  take_text (self->sides, g_strdup_printf (_ ("Before: %s · After: %s"), before, after));
}

static void
draw_legend (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  g_auto (CgPainter) painter = { 0 };

  cg_painter_init (
      &painter, cr, cg_get_theme (),
      pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (area))));
  cg_legend_draw (&painter, (CgPoint){ 0, 0 });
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
  gtk_widget_class_bind_template_child (widget_class, CgComparisonBar, legend);
}

static void
cg_comparison_bar_init (CgComparisonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self->legend), (int) CG_LEGEND_WIDTH,
                               (int) CG_LEGEND_HEIGHT);
  gtk_drawing_area_set_draw_func (self->legend, draw_legend, NULL, NULL);
  cg_follow_theme (GTK_WIDGET (self->legend));
}
