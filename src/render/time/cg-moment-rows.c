#include "render/time/cg-moment-rows.h"

#include "base/cg-text.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define COUNTER_HUE 175.0
#define INSTANT_HUE 310.0
#define INSTANT_RADIUS 4.0
#define MAX_ARGUMENTS 16
#define MAX_ARGUMENT_CHARS 160

typedef struct
{
  double low;
  double high;
} Column;

/* Each column reaches from 0 to the extremes of the readings that hold in it, so no peak is lost.
 */
static Column
fill_columns (const CgMoments *self, CgTime start, const CgAxis *axis, Column *columns,
              guint n_columns)
{
  CgId next = cg_times_find (&self->times, 0, start + axis->shown.from + 1);
  Column all = { 0, 0 };

  for (guint x = 0; x < n_columns; x++)
    {
      const CgId end =
          cg_times_find (&self->times, next, start + cg_axis_get_time (axis, axis->left + x + 1));
      Column column = { 0, 0 };

      for (CgId i = MAX (next, 1) - 1; i < end; i++)
        column = (Column){ MIN (column.low, self->values.items[i]),
                           MAX (column.high, self->values.items[i]) };
      columns[x] = column;
      all = (Column){ MIN (all.low, column.low), MAX (all.high, column.high) };
      next = end;
    }
  return all;
}

static void
draw_counter (const CgMoments *self, CgTime start, const CgAxis *axis, const CgPainter *painter,
              double top, double height)
{
  const guint n_columns = (guint) axis->width;
  g_autofree Column *columns = g_new (Column, n_columns);
  const Column all = fill_columns (self, start, axis, columns, n_columns);
  /* Halves, as the difference of two doubles may not be one. */
  const double span = all.high / 2 - all.low / 2;

  for (guint x = 0, end; span > 0 && x < n_columns; x = end)
    {
      const double y = round ((all.high / 2 - columns[x].high / 2) / span * height);

      for (end = x + 1; end < n_columns && columns[end].high == columns[x].high
                        && columns[end].low == columns[x].low;)
        end++;
      cairo_rectangle (painter->cr, axis->left + x, top + y, end - x,
                       round ((all.high / 2 - columns[x].low / 2) / span * height) - y);
    }
  cg_painter_set_colour (painter, cg_theme_tint (painter->theme, COUNTER_HUE, CG_TONE_STRONG), 0.7);
  cairo_fill (painter->cr);
}

static void
draw_instants (const CgMoments *self, CgTime start, const CgAxis *axis, const CgPainter *painter,
               double y)
{
  cg_painter_set_colour (painter, cg_theme_tint (painter->theme, INSTANT_HUE, CG_TONE_STRONG), 1);
  for (CgId i = cg_times_find (&self->times, 0, start + axis->shown.from);
       i < self->times.length && self->times.items[i] - start < axis->shown.to;)
    {
      const double x = round (cg_axis_get_x (axis, self->times.items[i] - start));

      cairo_move_to (painter->cr, x, y - INSTANT_RADIUS - 1);
      cairo_line_to (painter->cr, x + INSTANT_RADIUS, y);
      cairo_line_to (painter->cr, x, y + INSTANT_RADIUS + 1);
      cairo_line_to (painter->cr, x - INSTANT_RADIUS, y);
      cairo_fill (painter->cr);
      i = cg_times_find (&self->times, i + 1, start + cg_axis_get_time (axis, x + INSTANT_RADIUS));
    }
}

void
cg_moments_draw (const CgMoments *self, CgTime start, const CgAxis *axis, const CgPainter *painter,
                 double top, double height)
{
  if (self->kind == CG_MOMENTS_COUNTER)
    draw_counter (self, start, axis, painter, top, height);
  else
    draw_instants (self, start, axis, painter, round (top + height / 2));
}

void
cg_append_arguments (GString *text, const char *arguments)
{
  for (guint n_lines = 0; *arguments != '\0' && n_lines < MAX_ARGUMENTS; n_lines++)
    {
      const gsize length = strcspn (arguments, "\n");
      g_autofree char *valid =
          g_utf8_make_valid (arguments, (gssize) MIN (length, 8 * MAX_ARGUMENT_CHARS));
      g_autofree char *line = cg_text_truncate (valid, MAX_ARGUMENT_CHARS);

      g_string_append_printf (text, "\n%s", line);
      arguments += length + (arguments[length] != '\0');
    }
  if (*arguments != '\0')
    g_string_append (text, "\n…");
}

static char *
dup_time (const CgAxis *axis, CgTime time)
{
  return cg_text_for_time (time,
                           (CgTime) ((double) (axis->shown.to - axis->shown.from) / axis->width));
}

static char *
describe_reading (const CgMoments *self, CgTime start, const CgAxis *axis, double x)
{
  const CgId next = cg_times_find (&self->times, 0, start + cg_axis_get_time (axis, x) + 1);
  g_autofree char *time = NULL;
  g_autofree char *value = NULL;
  double reading;

  if (next == 0)
    return NULL;
  reading = self->values.items[next - 1];
  time = dup_time (axis, self->times.items[next - 1] - start);
  value = self->unit == CG_UNIT_SECONDS ? cg_text_for_seconds (reading)
          : self->unit == CG_UNIT_BYTES && reading >= 0
              ? g_format_size ((guint64) cg_cost_scale (1, reading))
              : cg_text_for_number (reading);
  /* Translators: a counter's name, its value, and a time such as "2.104 s" */
  return g_strdup_printf (_ ("%s\n%s since %s"), self->name, value, time);
}

static char *
describe_instant (const CgMoments *self, CgTime start, const CgAxis *axis, double x)
{
  const CgId first =
      cg_times_find (&self->times, 0, start + cg_axis_get_time (axis, x - INSTANT_RADIUS));
  const CgId end =
      cg_times_find (&self->times, first, start + cg_axis_get_time (axis, x + INSTANT_RADIUS) + 1);
  g_autofree char *time = NULL;
  GString *text;

  if (first == end)
    return NULL;
  time = dup_time (axis, self->times.items[first] - start);
  text = g_string_new (NULL);
  cg_append_arguments (text, cg_texts_get (&self->texts, self->labels.items[first]));
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("At %s"), time);
  if (end - first > 1)
    g_string_append_printf (
        text, ngettext (", with %'u more close by", ", with %'u more close by", end - first - 1),
        end - first - 1);
  return g_string_free (g_string_erase (text, 0, 1), FALSE);
}

char *
cg_moments_describe (const CgMoments *self, CgTime start, const CgAxis *axis, double x)
{
  return (self->kind == CG_MOMENTS_COUNTER ? describe_reading : describe_instant) (self, start,
                                                                                   axis, x);
}
