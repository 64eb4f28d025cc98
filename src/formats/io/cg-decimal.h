/* Reads decimal numbers exactly. A double holds 15 digits, and a timestamp in microseconds since
 * 1970 with its nanoseconds has 19. */
#pragma once

#include "formats/io/cg-scan.h"

#define CG_BILLION 1000000000

/* Both have the number's sign. */
typedef struct
{
  CgCost whole;      /* stops at ±CG_COST_MAX */
  gint32 billionths; /* rounded, so it may be a whole billion */
} CgDecimal;

/* Reads forms such as 12, -0.5, +.5 and 1.7e+15. Fails unless all of @text is one. */
gboolean cg_decimal_parse (CgSpan text, CgDecimal *number);

/* The number times @factor, rounded. @factor divides a billion. */
static inline CgCost
cg_decimal_multiply (CgDecimal number, gint32 factor)
{
  const gint32 step = CG_BILLION / factor;
  const CgCost whole = cg_cost_multiply (number.whole, factor);

  if (G_LIKELY (number.billionths == 0))
    return whole;
  return cg_cost_add (whole,
                      (number.billionths + (number.billionths < 0 ? -step : step) / 2) / step);
}
