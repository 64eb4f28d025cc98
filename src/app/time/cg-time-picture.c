#include "app/time/cg-time-picture.h"

#include "app/cg-widgets.h"

/* Not a texture, all of which the software renderer would convert again for each frame. */
GskRenderNode *
cg_time_picture_paint (GtkWidget *widget, CgPaintFunc paint)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  const int width = gtk_widget_get_width (widget);
  const int height = gtk_widget_get_height (widget);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * scale, height * scale);
  GskRenderNode *node =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
  CgPainter painter;
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  cg_painter_init (&painter, cr, cg_get_theme (),
                   pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  cg_painter_fill_box (&painter, painter.clip, 0, painter.theme->background);
  paint (widget, &painter);
  cg_painter_clear (&painter);
  cairo_destroy (cr);

  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return node;
}

void
cg_time_picture_watch (GtkWidget *widget, GCallback invalidate)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", invalidate, widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast", invalidate,
                           widget, G_CONNECT_SWAPPED);
  g_signal_connect (widget, "notify::scale-factor", invalidate, NULL);
}

/* The bar keeps its room, or showing it would change the width. */
static void
show_scrollbar (GtkWidget *scrollbar, GtkAdjustment *adjustment)
{
  gtk_widget_set_opacity (scrollbar, gtk_adjustment_get_upper (adjustment)
                                         > gtk_adjustment_get_page_size (adjustment));
}

void
cg_scrollbar_attach (GtkScrollbar *scrollbar, GtkAdjustment *adjustment)
{
  gtk_scrollbar_set_adjustment (scrollbar, adjustment);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (show_scrollbar), scrollbar,
                           G_CONNECT_SWAPPED);
}
