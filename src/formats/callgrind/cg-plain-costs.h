/* Scanning for the tight loops, which take only the plainest spelling of a number. They return
 * NULL for any other, and keep no state. */
#pragma once

#include "formats/io/cg-scan.h"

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
