#include "formats/cg-units.h"

#define HOUR 3600.0
#define DAY (24 * HOUR)

static const struct
{
  const char *names[4];
  CgUnit unit;
  double scale;
} units[] = {
  { { "nanosecond", "ns" }, CG_UNIT_SECONDS, 1e-9 },
  { { "microsecond", "us", "\u03bcs", "\u00b5s" }, CG_UNIT_SECONDS, 1e-6 },
  { { "millisecond", "ms" }, CG_UNIT_SECONDS, 1e-3 },
  { { "second", "sec", "s" }, CG_UNIT_SECONDS, 1 },
  { { "minute", "min" }, CG_UNIT_SECONDS, 60 },
  { { "hour", "hr" }, CG_UNIT_SECONDS, HOUR },
  { { "day" }, CG_UNIT_SECONDS, DAY },
  { { "week", "wk" }, CG_UNIT_SECONDS, 7 * DAY },
  { { "year", "yr" }, CG_UNIT_SECONDS, 365 * DAY },
  { { "byte", "b" }, CG_UNIT_BYTES, 1 },
  { { "kilobyte", "kbyte", "kb" }, CG_UNIT_BYTES, 0x1p10 },
  { { "megabyte", "mbyte", "mb" }, CG_UNIT_BYTES, 0x1p20 },
  { { "gigabyte", "gbyte", "gb" }, CG_UNIT_BYTES, 0x1p30 },
  { { "terabyte", "tbyte", "tb" }, CG_UNIT_BYTES, 0x1p40 },
  { { "petabyte", "pbyte", "pb" }, CG_UNIT_BYTES, 0x1p50 },
};

static gboolean
is_form_of (CgSpan name, const char *singular)
{
  const gsize length = strlen (singular);
  const gboolean is_plural =
      cg_span_length (name) == length + 1 && length > 1 && g_ascii_tolower (name.end[-1]) == 's';

  return (is_plural || cg_span_length (name) == length)
         && g_ascii_strncasecmp (name.start, singular, length) == 0;
}

CgUnit
cg_unit_from_name (CgSpan name, double *scale)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (units[i].names) && units[i].names[k] != NULL; k++)
      if (is_form_of (name, units[i].names[k]))
        {
          *scale = units[i].scale;
          return units[i].unit;
        }
  *scale = 1;
  return CG_UNIT_COUNT;
}
