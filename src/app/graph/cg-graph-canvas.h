/* Shows a graph scene, and turns the pointer and the keys into changes of the view state. It must
 * be inside a CgPane. Main thread only. */
#pragma once

#include "app/cg-pane.h"
#include "render/graph/cg-graph-scene.h"

#define CG_TYPE_GRAPH_CANVAS (cg_graph_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CgGraphCanvas, cg_graph_canvas, CG, GRAPH_CANVAS, GtkWidget)

/* Both are borrowed, and must be for the same graph. */
void cg_graph_canvas_set_scene (CgGraphCanvas *self, CgGraphScene *scene, CgNoteMap *notes);
/* Lent. NULL at first. */
CgGraphScene *cg_graph_canvas_get_scene (CgGraphCanvas *self);
/* Takes the selection and the viewport from @state. */
void cg_graph_canvas_show_state (CgGraphCanvas *self, const CgViewState *state, CgId selected);

/* A @factor of 0 fits the whole graph in. */
void cg_graph_canvas_zoom (CgGraphCanvas *self, double factor);
/* Where a point of the scene is in the widget. */
CgPoint cg_graph_canvas_locate (CgGraphCanvas *self, CgPoint point);
