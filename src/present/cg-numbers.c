#include "present/cg-numbers.h"

#include "base/cg-text.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>

/* Four digits are as short as "4.80 k", and exact. */
#define LEAST_ROUNDED 10000
#define NARROW_SPACE "\u202f"

typedef struct
{
  double size;
  const char *symbol;
} Step;

/* Three significant digits, in the largest step that the value reaches. */
static char *
format_in_steps (double value, const Step *steps, gsize n_steps)
{
  gsize i = n_steps - 1;
  double scaled;
  int decimals;

  while (i > 0 && fabs (value) < steps[i].size * 0.9995)
    i--;
  scaled = value / steps[i].size;
  decimals = fabs (scaled) < 9.995 ? 2 : fabs (scaled) < 99.95 ? 1 : 0;
  if (i == 0 && scaled == trunc (scaled))
    decimals = 0;
  return g_strdup_printf ("%'.*f%s%s", decimals, scaled, *steps[i].symbol != '\0' ? " " : "",
                          steps[i].symbol);
}

static char *
format_amount (CgUnit unit, double value)
{
  static const Step counts[] = { { 1, "" },     { 1e3, "k" },  { 1e6, "M" }, { 1e9, "G" },
                                 { 1e12, "T" }, { 1e15, "P" }, { 1e18, "E" } };
  static const Step times[] = { { 1e-9, "ns" }, { 1e-6, "µs" }, { 1e-3, "ms" }, { 1, "s" } };
  static const Step sizes[] = {
    { 1, "B" }, { 1e3, "kB" }, { 1e6, "MB" }, { 1e9, "GB" }, { 1e12, "TB" }
  };

  if (value == 0)
    return g_strdup ("0");
  if (unit == CG_UNIT_COUNT && fabs (value) < 1)
    return g_strdup_printf ("%#.3g", value);
  if (unit == CG_UNIT_SECONDS)
    return format_in_steps (value, times, G_N_ELEMENTS (times));
  if (unit == CG_UNIT_BYTES)
    return format_in_steps (value, sizes, G_N_ELEMENTS (sizes));
  return format_in_steps (value, counts,
                          fabs (value) < LEAST_ROUNDED - 0.5 ? 1 : G_N_ELEMENTS (counts));
}

char *
cg_text_for_count (CgCost count)
{
  return count == CG_COST_UNKNOWN ? g_strdup ("") : format_amount (CG_UNIT_COUNT, (double) count);
}

char *
cg_text_for_number (double number)
{
  return isnan (number) ? g_strdup ("") : format_amount (CG_UNIT_COUNT, number);
}

char *
cg_text_for_cost (CgEventType *event, CgCost cost)
{
  return cg_text_for_cost_per_call (event, cost, 1);
}

char *
cg_text_for_seconds (double seconds)
{
  return isnan (seconds) ? g_strdup ("") : format_amount (CG_UNIT_SECONDS, seconds);
}

char *
cg_text_for_precise_count (CgCost count)
{
  g_autofree char *digits = cg_text_for_exact_count (count);
  GString *text = g_string_new (digits);

  /* A locale without a separator would leave "373750374". */
  if (count != CG_COST_UNKNOWN && ABS (count) >= LEAST_ROUNDED && *nl_langinfo (THOUSEP) == '\0')
    for (gssize end = (gssize) text->len - 3; end > (count < 0); end -= 3)
      g_string_insert (text, end, NARROW_SPACE);
  return g_string_free (text, FALSE);
}

gboolean
cg_event_is_plain_count (CgEventType *event)
{
  return cg_event_type_get_unit (event) == CG_UNIT_COUNT && cg_event_type_get_scale (event) == 1;
}

char *
cg_text_for_precise_cost (CgEventType *event, CgCost cost)
{
  return cg_event_is_plain_count (event) ? cg_text_for_precise_count (cost)
                                         : cg_text_for_cost (event, cost);
}

char *
cg_text_for_exact_cost (CgEventType *event, CgCost cost)
{
  return cg_event_is_plain_count (event) ? cg_text_for_exact_count (cost) : NULL;
}

char *
cg_text_for_cost_per_call (CgEventType *event, CgCost cost, CgCost count)
{
  if (cost == CG_COST_UNKNOWN || count <= 0)
    return g_strdup ("");
  return format_amount (cg_event_type_get_unit (event),
                        (double) cost * cg_event_type_get_scale (event) / (double) count);
}

char *
cg_text_for_share (double share, gboolean lower_bound)
{
  if (isnan (share))
    return g_strdup ("");
  /* Translators: a percentage that is a lower bound, and a plain one */
  return g_strdup_printf (lower_bound ? _ ("≥ %.1f%%") : _ ("%.1f%%"), share * 100 + 0.0);
}

char *
cg_text_for_rough_share (double share)
{
  if (fabs (share) < 0.0995 || (share > 0.995 && share < 1) || isnan (share))
    return cg_text_for_share (share, FALSE);
  /* Translators: a percentage without decimals */
  return g_strdup_printf (_ ("%.0f%%"), share * 100);
}

void
cg_figures_describe_cost (const CgFigures *self, GString *text, const char *label, CgCost cost,
                          gboolean lower_bound)
{
  g_autofree char *amount = cg_text_for_precise_cost (cg_figures_get_event_type (self), cost);
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (self, cost), lower_bound);

  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (text, "\n%s %s  %s", label, amount, share);
}
