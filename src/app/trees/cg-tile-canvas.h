/* Shows a flame graph or map, and turns the pointer and the keys into changes of the view state.
 * It scrolls by itself, as no surface could hold a stack of 100,000 frames.
 *
 * The signal "resized" asks for a scene of the new size. Main thread only. */
#pragma once

#include "app/trees/cg-tile-picture.h"
#include "app/trees/cg-tree-source.h"
#include "render/tiles/cg-tile-scene.h"

#define CG_TYPE_TILE_CANVAS (cg_tile_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CgTileCanvas, cg_tile_canvas, CG, TILE_CANVAS, GtkWidget)

/* @source must outlive the canvas's time on screen. */
void cg_tile_canvas_set_source (CgTileCanvas *self, const CgTreeSource *source);
/* @scene and @notes are borrowed, and must be for the same graph. Takes ownership of @picture,
 * which is painted already, or NULL. */
void cg_tile_canvas_set_scene (CgTileCanvas *self, CgTileScene *scene, CgNoteMap *notes,
                               CgTilePicture *picture);
/* Outlines the tiles of @node. */
void cg_tile_canvas_set_selected (CgTileCanvas *self, CgId node);
void cg_tile_canvas_zoom (CgTileCanvas *self, CgZoom zoom);

/* Both lend. The scene is NULL at first. */
CgTileScene *cg_tile_canvas_get_scene (CgTileCanvas *self);
GtkAdjustment *cg_tile_canvas_get_adjustment (CgTileCanvas *self);
/* Where a tile is in the widget. */
CgRect cg_tile_canvas_locate (CgTileCanvas *self, CgId tile);
