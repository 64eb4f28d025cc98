/* The scalar types that every layer shares, and the arithmetic of costs, which stops at its bounds
 * instead of wrapping. */
#pragma once

#include <glib.h>

#define CG_ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* An index into one of a profile's tables. */
typedef guint32 CgId;
#define CG_NONE ((CgId) G_MAXUINT32)

/* A stored cost or a count. Multiply by the event's scale for its unit. */
typedef gint64 CgCost;
#define CG_COST_UNKNOWN ((CgCost) G_MININT64)
#define CG_COST_MAX ((CgCost) G_MAXINT64)

/* Sums and products stop at ±CG_COST_MAX, so they never wrap and never turn into "unknown". */
static inline CgCost
cg_cost_add (CgCost a, CgCost b)
{
  CgCost sum;

  if (G_UNLIKELY (__builtin_add_overflow (a, b, &sum)) || G_UNLIKELY (sum == CG_COST_UNKNOWN))
    return b < 0 ? -CG_COST_MAX : CG_COST_MAX;
  return sum;
}

/* The same in fewer instructions, where @b is not negative and @a is known. */
static inline CgCost
cg_cost_add_positive (CgCost a, CgCost b)
{
  CgCost sum;

  return G_UNLIKELY (__builtin_add_overflow (a, b, &sum)) ? CG_COST_MAX : sum;
}

static inline CgCost
cg_cost_multiply (CgCost a, CgCost b)
{
  CgCost product;

  if (G_UNLIKELY (__builtin_mul_overflow (a, b, &product) || product == CG_COST_UNKNOWN))
    return (a < 0) != (b < 0) ? -CG_COST_MAX : CG_COST_MAX;
  return product;
}

/* A sum with an unknown term is unknown. */
static inline CgCost
cg_cost_add_unless_unknown (CgCost a, CgCost b)
{
  return a == CG_COST_UNKNOWN || b == CG_COST_UNKNOWN ? CG_COST_UNKNOWN : cg_cost_add (a, b);
}

/* Rounds to the nearest integer. An unknown cost stays unknown. */
static inline CgCost
cg_cost_scale (CgCost cost, double factor)
{
  const double scaled = (double) cost * factor;

  if (factor == 1 || cost == CG_COST_UNKNOWN)
    return cost;
  if (!(ABS (scaled) < (double) CG_COST_MAX))
    return scaled < 0 ? -CG_COST_MAX : CG_COST_MAX;
  return (CgCost) (scaled + (scaled < 0 ? -0.5 : 0.5));
}

static inline gboolean
cg_cost_is_saturated (CgCost cost)
{
  return cost == CG_COST_MAX || cost == -CG_COST_MAX;
}

/* How much a cost weighs in a drawing: freed memory weighs as much as allocated memory. */
static inline double
cg_cost_weight (CgCost cost)
{
  return cost == CG_COST_UNKNOWN ? 0 : (double) ABS (cost);
}

/* For comparison functions: -1, 0 or 1 without the overflow of a subtraction. */
#define CG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
