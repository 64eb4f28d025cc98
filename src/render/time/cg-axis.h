/* A stretch of time laid over a span of pixels, with its ruler and the marks that the strip and the
 * flame chart share. Times count from time 0. */
#pragma once

#include "model/cg-range.h"
#include "render/cg-painter.h"

#define CG_RULER_HEIGHT 20.0
/* Closer than this, nanoseconds would be wider than a hand. */
#define CG_MIN_SHOWN_TIME 20

typedef struct
{
  CgRange shown; /* never empty */
  double left;
  double width; /* at least 1 */
} CgAxis;

/* Stops a little outside the span, so that any time can be drawn. */
static inline double
cg_axis_get_x (const CgAxis *self, CgTime time)
{
  const double x = (double) (time - self->shown.from) * self->width
                   / (double) (self->shown.to - self->shown.from);

  return self->left + CLAMP (x, -8, self->width + 8);
}

/* The first time that is drawn at @x or to the right of it. It stops at the ends of the span. */
CgTime cg_axis_get_time (const CgAxis *self, double x);

/* Moves @range into @run, and shortens it only if it is longer. */
CgRange cg_range_fit (CgRange range, CgRange run);
/* Makes @shown @factor times as long, within @run. What is at @anchor, from 0 to 1, stays there. */
CgRange cg_range_zoom (CgRange shown, double factor, double anchor, CgRange run);
/* Moves @shown by a part of its length, within @run. */
CgRange cg_range_pan (CgRange shown, double part, CgRange run);

/* Draws ticks and their times from 0 to CG_RULER_HEIGHT, and faint lines from there to @bottom. */
void cg_axis_draw_ruler (const CgAxis *self, const CgPainter *painter, double bottom);
void cg_axis_draw_ruler_in (const CgAxis *self, CgAxisUnit unit, const CgPainter *painter,
                            double bottom);
/* Marks the ends of @range and of @base, which may be NULL, and fades the rest from the ruler down
 * to @bottom. */
void cg_axis_draw_ranges (const CgAxis *self, const CgPainter *painter, CgRange range,
                          const CgRange *base, double bottom);
/* Marks the notes on ranges in the ruler. @notes is an array of CgNote, or NULL. */
void cg_axis_draw_notes (const CgAxis *self, const CgPainter *painter, const GPtrArray *notes);
/* Lends the note whose mark is at @point, or returns NULL. */
const CgNote *cg_axis_pick_note (const CgAxis *self, const GPtrArray *notes, CgPoint point);
