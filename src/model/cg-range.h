/* Moments and stretches of a run, as plain values. */
#pragma once

#include "base/cg-types.h"

/* Nanoseconds. A file's own times stay within ±CG_TIME_MAX, so that no difference overflows. */
typedef gint64 CgTime;
#define CG_TIME_MAX (((CgTime) 1 << 62) - 1)
#define CG_TIME_PER_SECOND 1000000000

/* What a time counts. Only Massif has other clocks than nanoseconds. */
typedef enum
{
  CG_AXIS_NANOSECONDS,
  CG_AXIS_INSTRUCTIONS,
  CG_AXIS_BYTES, /* allocated and freed */
} CgAxisUnit;

/* The times t with `from <= t < to`, counted from the profile's earliest timestamp. */
typedef struct
{
  CgTime from;
  CgTime to;
} CgRange;

#define CG_WHOLE_RUN ((CgRange){ 0, G_MAXINT64 })

static inline gboolean
cg_range_equal (CgRange a, CgRange b)
{
  return a.from == b.from && a.to == b.to;
}

static inline gboolean
cg_range_is_whole (CgRange self)
{
  return self.from <= 0 && self.to == G_MAXINT64;
}

static inline gboolean
cg_range_contains (CgRange self, CgTime time)
{
  return self.from <= time && time < self.to;
}

static inline gboolean
cg_range_overlaps (CgRange a, CgRange b)
{
  return a.from < b.to && b.from < a.to;
}

static inline CgTime
cg_time_clamp (CgTime time)
{
  return CLAMP (time, -CG_TIME_MAX, CG_TIME_MAX);
}

/* Rounds to the nearest nanosecond, and stops at ±CG_TIME_MAX. */
static inline CgTime
cg_time_from_seconds (double seconds)
{
  return cg_time_clamp (cg_cost_scale (CG_TIME_PER_SECOND, seconds));
}

static inline double
cg_time_to_seconds (CgTime time)
{
  return (double) time / CG_TIME_PER_SECOND;
}
