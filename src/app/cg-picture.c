#include "app/cg-picture.h"

#include "app/cg-widgets.h"

/* Not a texture, all of which the software renderer would convert again for each frame. */
static GskRenderNode *
wrap (cairo_surface_t *surface, CgRect area)
{
  GskRenderNode *node =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) area.width, (float) area.height));
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return node;
}

GskRenderNode *
cg_picture_paint (const CgTheme *theme, const PangoFontDescription *font, int scale, CgRect area,
                  CgPaintFunc paint, gpointer data)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) area.width * scale, (int) area.height * scale);
  GskRenderNode *node;
  CgPainter painter;
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  cairo_translate (cr, -area.x, -area.y);
  cg_painter_init (&painter, cr, theme, font);
  cg_painter_fill_box (&painter, area, 0, theme->background);
  paint (data, &painter);
  cg_painter_clear (&painter);
  cairo_destroy (cr);
  node = wrap (surface, area);
  cairo_surface_destroy (surface);
  return node;
}

GskRenderNode *
cg_picture_paint_widget (GtkWidget *widget, CgPaintFunc paint)
{
  return cg_picture_paint (
      cg_get_theme (), pango_context_get_font_description (gtk_widget_get_pango_context (widget)),
      gtk_widget_get_scale_factor (widget),
      (CgRect){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) }, paint,
      widget);
}

void
cg_picture_watch (GtkWidget *widget, GCallback invalidate)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", invalidate, widget,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast", invalidate,
                           widget, G_CONNECT_SWAPPED);
  g_signal_connect (widget, "notify::scale-factor", invalidate, NULL);
}
