/* The invisible layer over a picture in a web page. cairo draws letters as outlines, so this gives
 * each box a tooltip, and its name as text that the browser can search. Each function appends SVG,
 * in the scene's own coordinates. */
#pragma once

#include "render/graph/cg-graph-scene.h"
#include "render/tiles/cg-tile-scene.h"
#include "render/time/cg-flame-chart.h"

void cg_picture_mark_graph (GString *svg, const CgGraphScene *scene);
void cg_picture_mark_tiles (GString *svg, const CgTileScene *scene);
/* Of the view that was laid out last. */
void cg_picture_mark_chart (GString *svg, const CgFlameChart *chart);
/* Appends a whole SVG file that cairo wrote, with @prefix before each of its ids. */
void cg_picture_embed (GString *svg, GBytes *file, const char *prefix);
