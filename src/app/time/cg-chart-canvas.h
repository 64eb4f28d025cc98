/* Shows a flame chart, and lets pointer and keys zoom, pan, pick functions and select ranges. What
 * it shows of the run is the view state's `timeline`, to which it commits every move. */
#pragma once

#include "app/cg-pane.h"
#include "render/time/cg-flame-chart.h"

#define CG_TYPE_CHART_CANVAS (cg_chart_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CgChartCanvas, cg_chart_canvas, CG, CHART_CANVAS, GtkWidget)

/* Takes ownership of @chart, which may be NULL. */
void cg_chart_canvas_take_chart (CgChartCanvas *self, CgFlameChart *chart);
/* Lends it, laid out as it is on screen, or returns NULL. */
CgFlameChart *cg_chart_canvas_get_chart (CgChartCanvas *self);
/* Catches up with the session. If something else has moved the view, it scrolls to the widest box
 * of the selected function. */
void cg_chart_canvas_follow (CgChartCanvas *self, CgChange change);
void cg_chart_canvas_zoom (CgChartCanvas *self, CgZoom zoom);
/* Lent. */
GtkAdjustment *cg_chart_canvas_get_adjustment (CgChartCanvas *self);
