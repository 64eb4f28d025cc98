/* Counters and instant events along an axis. @start is time 0 on the clock of the moments. */
#pragma once

#include "model/cg-moments.h"
#include "render/time/cg-axis.h"

/* Draws them between @top and @top + @height. A counter fills that with what is in sight, from 0.
 */
void cg_moments_draw (const CgMoments *self, CgTime start, const CgAxis *axis,
                      const CgPainter *painter, double top, double height);
/* Returns lines of plain UTF-8 about what is at @x, or NULL if nothing is. */
char *cg_moments_describe (const CgMoments *self, CgTime start, const CgAxis *axis, double x);

/* Appends the first lines of a profile's own text, which need not be UTF-8, each after a break. */
void cg_append_arguments (GString *text, const char *arguments);
