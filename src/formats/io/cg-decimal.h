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
gboolean cg_decimal_parse_any (CgSpan text, CgDecimal *number);

/* The same, but quick for what is nothing but digits. */
static inline gboolean
cg_decimal_parse (CgSpan text, CgDecimal *number)
{
  const char *p = text.start;
  guint64 whole = 0;

  for (; p < text.end && cg_is_digit (*p); p++)
    whole = whole * 10 + (guint64) (*p - '0');
  if (p < text.end || p == text.start || p - text.start > 18)
    return cg_decimal_parse_any (text, number);
  *number = (CgDecimal){ (CgCost) whole, 0 };
  return TRUE;
}

/* The number times @factor, rounded. @factor is positive. */
static inline CgCost
cg_decimal_multiply (CgDecimal number, gint32 factor)
{
  const CgCost whole = cg_cost_multiply (number.whole, factor);
  const gint64 fraction = (gint64) number.billionths * factor;

  if (G_LIKELY (fraction == 0))
    return whole;
  return cg_cost_add (whole,
                      (fraction + (fraction < 0 ? -CG_BILLION : CG_BILLION) / 2) / CG_BILLION);
}
