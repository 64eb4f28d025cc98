/* Scanning inside a line that is known to end in a newline; see cg-lines.h. */
#pragma once

#include "base/cg-types.h"

#include <string.h>

/* A piece of text that belongs to something else. It need not end in a NUL. */
typedef struct
{
  const char *start;
  const char *end;
} CgSpan;

static inline CgSpan
cg_span_of (const char *text)
{
  return (CgSpan){ text, text + strlen (text) };
}

static inline gsize
cg_span_length (CgSpan span)
{
  return (gsize) (span.end - span.start);
}

static inline gboolean
cg_span_equal (CgSpan a, CgSpan b)
{
  return cg_span_length (a) == cg_span_length (b)
         && (a.start == a.end || memcmp (a.start, b.start, cg_span_length (a)) == 0);
}

static inline gboolean
cg_span_is (CgSpan span, const char *text)
{
  return cg_span_equal (span, cg_span_of (text));
}

static inline gboolean
cg_span_starts_with (CgSpan span, const char *prefix)
{
  return cg_span_length (span) >= strlen (prefix)
         && memcmp (span.start, prefix, strlen (prefix)) == 0;
}

static inline gboolean
cg_span_ends_with (CgSpan span, const char *suffix)
{
  return cg_span_length (span) >= strlen (suffix)
         && memcmp (span.end - strlen (suffix), suffix, strlen (suffix)) == 0;
}

/* A carriage return counts as a blank, which is all that CRLF files need. */
static inline gboolean
cg_is_blank (char c)
{
  return c == ' ' || c == '\t' || c == '\r';
}

static inline gboolean
cg_is_digit (char c)
{
  return (guint8) (c - '0') < 10;
}

static inline const char *
cg_skip_blanks (const char *p)
{
  while ((guint8) *p <= ' ' && cg_is_blank (*p))
    p++;
  return p;
}

static inline const char *
cg_find_newline (const char *p)
{
  return *p == '\n' ? p : rawmemchr (p, '\n');
}

/* Returns @end moved back over blanks. */
static inline const char *
cg_trim_end (const char *start, const char *end)
{
  while (end > start && cg_is_blank (end[-1]))
    end--;
  return end;
}

/* Returns the place after @prefix, or NULL if the text does not start with it. */
static inline const char *
cg_skip_prefix (const char *p, const char *prefix)
{
  for (; *prefix != '\0'; prefix++, p++)
    if (*p != *prefix)
      return NULL;
  return p;
}

static inline const char *
cg_scan_hex (const char *p, guint64 *value)
{
  guint64 sum = 0;

  for (; g_ascii_isxdigit (*p); p++)
    {
      if (sum >> 60 != 0)
        return NULL;
      sum = sum << 4 | (guint64) ((*p & 0xf) + (*p > '9' ? 9 : 0));
    }
  *value = sum;
  return p;
}

/* So many digits cannot overflow a cost. */
#define CG_MAX_PLAIN_DIGITS 18

/* Reads a decimal number of no more digits than that. Returns the place after it, or NULL. */
CG_ALWAYS_INLINE const char *
cg_scan_plain_number (const char *p, guint64 *value)
{
  const char *const start = p;
  guint64 sum = (guint64) (guint8) *p - '0';

  if (G_UNLIKELY (sum >= 10))
    return NULL;
  if (!cg_is_digit (p[1]))
    {
      *value = sum;
      return p + 1;
    }
  for (guint64 digit; (digit = (guint64) (guint8) * ++p - '0') < 10;)
    sum = sum * 10 + digit;
  *value = sum;
  return G_LIKELY (p - start <= CG_MAX_PLAIN_DIGITS) ? p : NULL;
}

/* The same for any that fits 64 bits, at a higher cost. */
static inline __attribute__ ((cold)) const char *
cg_scan_long_number (const char *p, guint64 *value)
{
  const char *const start = p;
  guint64 sum = 0;

  for (; cg_is_digit (*p); p++)
    if (__builtin_mul_overflow (sum, 10, &sum) || __builtin_add_overflow (sum, *p - '0', &sum))
      return NULL;
  if (p == start)
    return NULL;
  *value = sum;
  return p;
}

/* Reads a decimal number, or a hexadecimal one after "0x". Returns the place after it, or NULL if
 * there is none or it needs more than 64 bits. */
CG_ALWAYS_INLINE const char *
cg_scan_number (const char *p, guint64 *value)
{
  guint64 plain = 0;
  const char *const after = cg_scan_plain_number (p, &plain);

  if (G_UNLIKELY (after == NULL))
    return cg_scan_long_number (p, value);
  if (*after == 'x' && plain == 0 && g_ascii_isxdigit (after[1]))
    return cg_scan_hex (after + 1, value);
  *value = plain;
  return after;
}

/* The same for a number that may be negative and must fit a CgCost. */
CG_ALWAYS_INLINE const char *
cg_scan_cost (const char *p, CgCost *cost)
{
  const gboolean negative = *p == '-';
  guint64 magnitude = 0;

  p = cg_scan_number (G_UNLIKELY (negative) ? p + 1 : p, &magnitude);
  if (G_UNLIKELY (magnitude > CG_COST_MAX))
    return NULL;
  *cost = negative ? -(CgCost) magnitude : (CgCost) magnitude;
  return p;
}
