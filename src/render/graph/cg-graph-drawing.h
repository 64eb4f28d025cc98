/* Draws a graph scene with cairo, for the window and for exports alike. It keeps no state, so any
 * thread may draw. */
#pragma once

#include "render/graph/cg-graph-scene.h"

void cg_graph_draw (const CgGraphScene *scene, const CgPainter *painter, CgGraphHit selected,
                    CgGraphHit hovered);
/* Shapes without text, for a drawing that is far too small to read. */
void cg_graph_draw_overview (const CgGraphScene *scene, const CgPainter *painter);
