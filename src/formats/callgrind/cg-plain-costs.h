/* Scanning for the tight loops, which take only the plainest spelling of a number. They return
 * NULL for any other, and keep no state. */
#pragma once

#include "base/cg-types.h"

#define CG_ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* So many digits cannot overflow a cost. */
#define CG_MAX_PLAIN_DIGITS 18

CG_ALWAYS_INLINE const char *
cg_scan_plain_number (const char *p, guint64 *value)
{
  const char *const start = p;
  guint64 sum = (guint64) (guint8) *p - '0';

  if (G_UNLIKELY (sum >= 10))
    return NULL;
  for (guint64 digit; (digit = (guint64) (guint8) * ++p - '0') < 10;)
    sum = sum * 10 + digit;
  *value = sum;
  return G_LIKELY (p - start <= CG_MAX_PLAIN_DIGITS) ? p : NULL;
}

/* Reads " COST COST…" and returns the place after the newline, or NULL. */
CG_ALWAYS_INLINE const char *
cg_scan_plain_costs (const char *p, CgCost *costs, gsize n_events, gsize *n_costs)
{
  gsize n = 0;

  for (; n < n_events && *p == ' '; n++)
    {
      guint64 cost;

      if (G_UNLIKELY ((p = cg_scan_plain_number (p + 1, &cost)) == NULL))
        return NULL;
      costs[n] = (CgCost) cost;
    }
  *n_costs = n;
  return G_LIKELY (*p == '\n') ? p + 1 : NULL;
}
