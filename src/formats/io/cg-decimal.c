#include "formats/io/cg-decimal.h"

/* Beyond it every number is 0 or too large, unless it is padded with as many zeros. */
#define MAX_EXPONENT 400
#define N_FRACTION_DIGITS 9

static inline const char *
skip_digits (const char *p, const char *end)
{
  while (p < end && cg_is_digit (*p))
    p++;
  return p;
}

static inline const char *
skip_sign (const char *p, const char *end)
{
  return p + (p < end && (*p == '-' || *p == '+'));
}

static inline CgCost
append_digit (CgCost value, int digit)
{
  return G_LIKELY (value < CG_COST_MAX / 10) ? value * 10 + digit
                                             : cg_cost_add (cg_cost_multiply (value, 10), digit);
}

static gboolean
parse_exponent (const char *p, const char *end, gssize *exponent)
{
  const char *digits;

  *exponent = 0;
  if (p == end)
    return TRUE;
  digits = skip_sign (p + 1, end);
  if ((*p != 'e' && *p != 'E') || digits == end || skip_digits (digits, end) != end)
    return FALSE;
  for (; digits < end; digits++)
    *exponent = MIN (*exponent * 10 + (*digits - '0'), MAX_EXPONENT);
  if (p[1] == '-')
    *exponent = -*exponent;
  return TRUE;
}

/* The digit at a position, counted from the first of @before across the point. Zeros surround them.
 */
static inline int
get_digit (CgSpan before, CgSpan after, gssize position)
{
  const gssize n_before = before.end - before.start;

  if (position < n_before)
    return position >= 0 ? before.start[position] - '0' : 0;
  return position - n_before < after.end - after.start ? after.start[position - n_before] - '0' : 0;
}

static CgCost
get_digits (CgSpan before, CgSpan after, gssize first, gssize end)
{
  CgCost value = 0;

  for (gssize i = first; i < end; i++)
    value = append_digit (value, get_digit (before, after, i));
  return value;
}

/* The digits after a point, rounded. */
static inline gint32
to_billionths (CgSpan digits)
{
  static const gint32 steps[] = { CG_BILLION, 100000000, 10000000, 1000000, 100000,
                                  10000,      1000,      100,      10,      1 };
  const gsize n_digits = MIN (cg_span_length (digits), N_FRACTION_DIGITS);
  gint32 value = 0;

  for (gsize i = 0; i < n_digits; i++)
    value = value * 10 + (digits.start[i] - '0');
  return value * steps[n_digits]
         + (n_digits < cg_span_length (digits) && digits.start[n_digits] >= '5');
}

gboolean
cg_decimal_parse_any (CgSpan text, CgDecimal *number)
{
  CgSpan before = { skip_sign (text.start, text.end), NULL }, after;
  CgDecimal value = { 0 };
  gssize point;

  for (before.end = before.start; before.end < text.end && cg_is_digit (*before.end); before.end++)
    value.whole = append_digit (value.whole, *before.end - '0');
  after.start = before.end + (before.end < text.end && *before.end == '.');
  after.end = skip_digits (after.start, text.end);
  if ((before.start == before.end && after.start == after.end)
      || !parse_exponent (after.end, text.end, &point))
    return FALSE;
  if (point == 0)
    value.billionths = to_billionths (after);
  else
    {
      point += before.end - before.start;
      value.whole = get_digits (before, after, 0, point);
      value.billionths = (gint32) get_digits (before, after, point, point + N_FRACTION_DIGITS)
                         + (get_digit (before, after, point + N_FRACTION_DIGITS) >= 5);
    }
  *number = *text.start == '-' ? (CgDecimal){ -value.whole, -value.billionths } : value;
  return TRUE;
}
