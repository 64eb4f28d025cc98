/* Shows a chart of memory over time, and turns clicks, drags and keys on it into moments and ranges
 * of the session around it. Main thread only. */
#pragma once

#include "analysis/memory/cg-heap-chart.h"

#include <gtk/gtk.h>

#define CG_TYPE_HEAP_CANVAS (cg_heap_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CgHeapCanvas, cg_heap_canvas, CG, HEAP_CANVAS, GtkWidget)

/* Takes a reference to @chart, which may be NULL. The getter lends. */
void cg_heap_canvas_set_chart (CgHeapCanvas *self, CgHeapChart *chart);
CgHeapChart *cg_heap_canvas_get_chart (CgHeapCanvas *self);
/* The function whose band stands out, or CG_NONE. */
void cg_heap_canvas_set_selected (CgHeapCanvas *self, CgId function);
/* Commits a moment, a range or the whole run. It needs a chart. */
void cg_heap_canvas_choose (CgHeapCanvas *self, CgRange range);
/* Compares the ends of the range, or the moment with the peak. It needs a chart. */
void cg_heap_canvas_compare (CgHeapCanvas *self);
