#include "present/cg-time-text.h"

#include "analysis/time/cg-scope.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

/* The ends of a range are written to about this part of its length. */
#define RANGE_STEPS 20

char *
cg_text_for_time (CgTime time, CgTime step)
{
  static const char *const symbols[] = { "ns", "µs", "ms", "s" };
  CgTime unit = 1;
  guint size = 0;
  int n_decimals = 0;

  if (time == 0)
    return g_strdup ("0");
  for (; size + 1 < G_N_ELEMENTS (symbols) && MAX (time, step) >= unit * 1000; size++)
    unit *= 1000;
  for (CgTime digit = unit; digit > MAX (step, 1); digit /= 10)
    n_decimals++;
  return g_strdup_printf ("%'.*f %s", n_decimals, (double) time / (double) unit, symbols[size]);
}

char *
cg_text_for_range (CgRange range, CgProfile *profile)
{
  const CgRange shown = cg_range_limit (range, profile);
  const CgTime step = (shown.to - shown.from) / RANGE_STEPS;
  g_autofree char *from = cg_text_for_time (shown.from, step);
  g_autofree char *to = cg_text_for_time (shown.to, step);

  /* Translators: a stretch of time, such as "2.10 s to 2.57 s" */
  return g_strdup_printf (_ ("%s to %s"), from, to);
}

char *
cg_text_for_duration (CgTime duration)
{
  return cg_text_for_seconds (cg_time_to_seconds (duration));
}
