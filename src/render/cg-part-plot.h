/* A bar for each part, in their natural order. Where there are more parts than pixels, a bar stands
 * for several. It is a plain value that borrows its fields, and any thread may draw it. */
#pragma once

#include "analysis/costs/cg-part-costs.h"
#include "render/cg-painter.h"

typedef struct
{
  const CgPartCosts *costs;
  GBytes *selection; /* the other parts are faint */
  double hue;
  CgRect box;
} CgPartPlot;

/* Outlines the bar of @marked, which may be CG_NONE. */
void cg_part_plot_draw (const CgPartPlot *self, const CgPainter *painter, CgId marked);
/* Returns the most expensive part of the bar at @x. */
CgId cg_part_plot_pick (const CgPartPlot *self, double x);
