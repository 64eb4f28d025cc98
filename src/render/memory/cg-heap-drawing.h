/* Draws memory over time: a ruler, the stacked bands with the peak marked, and their names at the
 * left. A drawing is a plain value that is made for each size, on any thread. */
#pragma once

#include "analysis/memory/cg-heap-chart.h"
#include "render/time/cg-axis.h"

#define CG_HEAP_DRAWING_HEIGHT 132

typedef struct
{
  const CgHeapChart *chart; /* borrowed */
  CgAxis axis;
  double height;
} CgHeapDrawing;

CgHeapDrawing cg_heap_drawing_lay_out (const CgHeapChart *chart, double width, double height);

/* The band of @selected, which may be CG_NONE, stands out. */
void cg_heap_drawing_draw (const CgHeapDrawing *self, const CgPainter *painter, CgId selected);
/* Marks a moment or a range, and the one that it is compared with, which may be NULL. */
void cg_heap_drawing_draw_choice (const CgHeapDrawing *self, const CgPainter *painter,
                                  CgRange range, const CgRange *base);

/* Returns the column that a click at @x means, or CG_NONE. The peak attracts it. */
CgId cg_heap_drawing_pick_column (const CgHeapDrawing *self, double x);
/* Returns the function whose name is at @point, or CG_NONE. */
CgId cg_heap_drawing_pick_name (const CgHeapDrawing *self, CgPoint point);
/* Returns the text of a tooltip, or NULL. */
char *cg_heap_drawing_describe (const CgHeapDrawing *self, CgPoint point);
