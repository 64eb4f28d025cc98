#include "app/trees/cg-tile-picture.h"

#include "app/cg-widgets.h"

CgTilePicture *
cg_tile_picture_new (GtkWidget *widget, CgNoteMap *notes, CgRect area)
{
  CgTilePicture *self = g_new0 (CgTilePicture, 1);

  self->notes = cg_note_map_ref (notes);
  self->theme = cg_get_theme ();
  self->font = pango_font_description_copy (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  self->scale = gtk_widget_get_scale_factor (widget);
  self->area = area;
  return self;
}

void
cg_tile_picture_free (CgTilePicture *self)
{
  g_clear_pointer (&self->node, gsk_render_node_unref);
  pango_font_description_free (self->font);
  cg_note_map_unref (self->notes);
  g_free (self);
}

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

void
cg_tile_picture_paint (CgTilePicture *self, const CgTileScene *scene)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) self->area.width * self->scale,
                                  (int) self->area.height * self->scale);
  CgPainter painter;
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, self->scale, self->scale);
  cr = cairo_create (surface);
  cairo_translate (cr, -self->area.x, -self->area.y);
  cg_painter_init (&painter, cr, self->theme, self->font);
  cg_painter_fill_box (&painter, self->area, 0, self->theme->background);
  cg_tile_scene_draw (scene, &painter, self->notes);
  cg_painter_clear (&painter);
  cairo_destroy (cr);
  self->node = wrap (surface, self->area);
  cairo_surface_destroy (surface);
}

gboolean
cg_tile_picture_suits (const CgTilePicture *self, GtkWidget *widget, const CgNoteMap *notes,
                       CgRect area)
{
  return self->notes == notes && self->theme == cg_get_theme ()
         && self->scale == gtk_widget_get_scale_factor (widget) && self->area.y == area.y
         && self->area.width == area.width && self->area.height == area.height;
}
