/* The flame graph or the tree map, with its controls. Trees and scenes are made on another thread,
 * and one for figures that have been superseded is never shown. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TILE_PAGE (cg_tile_page_get_type ())
G_DECLARE_FINAL_TYPE (CgTilePage, cg_tile_page, CG, TILE_PAGE, CgPane)

/* @page is CG_PAGE_FLAME or CG_PAGE_MAP. */
GtkWidget *cg_tile_page_new (CgPage page);
