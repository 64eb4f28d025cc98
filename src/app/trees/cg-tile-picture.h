/* A part of a tile scene as pixels. It is prepared on the main thread, and painted on any. */
#pragma once

#include "render/tiles/cg-tile-scene.h"

#include <gtk/gtk.h>

typedef struct
{
  CgNoteMap *notes;
  const CgTheme *theme;
  PangoFontDescription *font;
  int scale;
  CgRect area;
  GskRenderNode *node; /* NULL until it is painted */
} CgTilePicture;

/* Takes the style from @widget. @notes is borrowed. */
CgTilePicture *cg_tile_picture_new (GtkWidget *widget, CgNoteMap *notes, CgRect area);
void cg_tile_picture_free (CgTilePicture *self);
void cg_tile_picture_paint (CgTilePicture *self, const CgTileScene *scene);
/* Whether cg_tile_picture_new() would prepare the same again. */
gboolean cg_tile_picture_suits (const CgTilePicture *self, GtkWidget *widget,
                                const CgNoteMap *notes, CgRect area);
