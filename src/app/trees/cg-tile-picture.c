#include "app/trees/cg-tile-picture.h"

#include "app/cg-picture.h"
#include "app/cg-widgets.h"

typedef struct
{
  const CgTileScene *scene;
  const CgNoteMap *notes;
} Subject;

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

static void
draw (gpointer data, const CgPainter *painter)
{
  const Subject *subject = data;

  cg_tile_scene_draw (subject->scene, painter, subject->notes);
}

void
cg_tile_picture_paint (CgTilePicture *self, const CgTileScene *scene)
{
  self->node = cg_picture_paint (self->theme, self->font, self->scale, self->area, draw,
                                 &(Subject){ scene, self->notes });
}

gboolean
cg_tile_picture_suits (const CgTilePicture *self, GtkWidget *widget, const CgNoteMap *notes,
                       CgRect area)
{
  return self->notes == notes && self->theme == cg_get_theme ()
         && self->scale == gtk_widget_get_scale_factor (widget) && self->area.y == area.y
         && self->area.width == area.width && self->area.height == area.height;
}
