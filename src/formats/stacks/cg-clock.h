/* Turns a file's timestamps into nanoseconds. Some count from so far back that nanoseconds would
 * not fit; those are counted from the first of them, which keeps every difference exact. */
#pragma once

#include "formats/io/cg-decimal.h"
#include "model/cg-range.h"

/* Initialise with the unit. */
typedef struct
{
  gint32 nanoseconds; /* in the file's unit */
  CgCost origin;      /* the first timestamp that was too large, or 0 */
} CgClock;

/* The year 2065 in Unix time. */
#define CG_CLOCK_MAX_PLAIN G_GINT64_CONSTANT (3000000000000000000)

static inline CgTime
cg_clock_read (CgClock *self, CgDecimal timestamp)
{
  const CgCost plain = cg_decimal_multiply (timestamp, self->nanoseconds);

  if (G_LIKELY (plain <= CG_CLOCK_MAX_PLAIN))
    return cg_time_clamp (plain);
  if (self->origin == 0)
    self->origin = timestamp.whole;
  timestamp.whole -= self->origin;
  return cg_time_clamp (
      cg_cost_add (CG_CLOCK_MAX_PLAIN, cg_decimal_multiply (timestamp, self->nanoseconds)));
}
