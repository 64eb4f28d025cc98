/* Costs against the value of a series, both on logarithmic axes, where a power law is a straight
 * line. A dashed line leads on to the forecast. It is a plain value that borrows its fields, and
 * any thread may draw it. */
#pragma once

#include "analysis/growth/cg-growth.h"
#include "render/cg-painter.h"

typedef struct
{
  const CgGrowth *growth;
  const CgCurve *selected; /* drawn bold, beside the first few; may be NULL */
  CgRect box;
} CgGrowthPlot;

void cg_growth_plot_draw (const CgGrowthPlot *self, const CgPainter *painter);
/* Lends the curve whose line or name is at @point, or returns NULL. */
const CgCurve *cg_growth_plot_pick (const CgGrowthPlot *self, CgPoint point);
/* The hue of a curve's line. They go by rank, as functions of one module must be told apart. */
double cg_growth_get_hue (const CgGrowth *growth, const CgCurve *curve);
