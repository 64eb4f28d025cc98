/* Finds the boxes of a flame chart. It looks at one sample or interval for each pixel, found by
 * search, so its time follows the size of the picture and not the number of samples in it. */
#pragma once

#include "analysis/time/cg-lanes.h"
#include "render/time/cg-axis.h"

#define CG_CHART_ROW_HEIGHT 18.0

typedef struct
{
  const CgSeries *series;
  float left;
  float right; /* it may equal `left` */
  double top;
  CgId frame;
  CgId position; /* of its interval, or of one of its samples or waits */
} CgChartBox;

typedef CG_VECTOR (CgChartBox) CgChartBoxes;

/* Appends those of @band, whose first row is at @top, that reach between @from_y and @to_y. Those
 * of one row come from left to right. */
void cg_chart_boxes_add (CgChartBoxes *boxes, const CgLanes *lanes, const CgBand *band,
                         const CgAxis *axis, double top, double from_y, double to_y);

/* What a box stands for. */
typedef struct
{
  CgRange range;     /* from time 0 */
  CgId n_samples;    /* 0 for an interval, and where they are too many to count */
  gboolean is_rough; /* the range is as drawn, to a pixel */
} CgBoxExtent;

/* A box of samples may be drawn over other stacks that are narrower than a pixel. This measures the
 * run of its own samples at @x, if there is one, or else another in the box. */
CgBoxExtent cg_chart_box_measure (const CgChartBox *box, const CgLanes *lanes, const CgAxis *axis,
                                  double x);
