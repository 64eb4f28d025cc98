#include "app/panes/cg-legend-button.h"

#include "render/cg-legend.h"

#include <glib/gi18n.h>

struct _CgLegendButton
{
  CgPane parent_instance;

  GtkBox *line;
  GtkBox *full;
  GtkWidget *choices;
};

G_DEFINE_FINAL_TYPE (CgLegendButton, cg_legend_button, CG_TYPE_PANE)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer entry)
{
  cg_legend_draw_swatch (entry, &(CgPainter){ .cr = cr, .theme = cg_get_theme () },
                         (CgRect){ 0, 0, width, height });
}

static void
append_entry (GtkBox *box, const CgLegendEntry *entry, PangoEllipsizeMode ellipsize)
{
  const CgLegendEntry colour = { NULL, entry->is_trend, entry->value };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);
  GtkWidget *swatch =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", (int) CG_LEGEND_SWATCH,
                    "content-height", (int) CG_LEGEND_SWATCH, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch,
                                  g_memdup2 (&colour, sizeof colour), g_free);
  cg_follow_theme (swatch);
  gtk_box_append (GTK_BOX (row), swatch);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", entry->title, "ellipsize",
                                               ellipsize, NULL));
  gtk_box_append (box, row);
}

static void
cg_legend_button_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgLegendButton *self = CG_LEGEND_BUTTON (pane);
  g_autoptr (CgLegend) legend = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  legend = cg_legend_new (cg_session_get_analysis (session));
  cg_box_remove_all (self->line);
  cg_box_remove_all (self->full);
  for (gsize i = 0; i < legend->entries.length; i++)
    {
      append_entry (self->line, &legend->entries.items[i], PANGO_ELLIPSIZE_END);
      append_entry (self->full, &legend->entries.items[i], PANGO_ELLIPSIZE_NONE);
    }
  if (legend->entries.length == 0)
    gtk_box_append (self->line, gtk_label_new (_ ("Coloured by function")));
  gtk_widget_set_visible (GTK_WIDGET (self->full), legend->entries.length > 0);
  gtk_widget_set_visible (self->choices,
                          cg_session_get_analysis (session)->figures->comparison == NULL);
}

static void
cg_legend_button_class_init (CgLegendButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_legend_button_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("legend-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgLegendButton, line);
  gtk_widget_class_bind_template_child (widget_class, CgLegendButton, full);
  gtk_widget_class_bind_template_child (widget_class, CgLegendButton, choices);
}

static void
cg_legend_button_init (CgLegendButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
