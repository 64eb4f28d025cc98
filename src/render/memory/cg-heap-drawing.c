#include "render/memory/cg-heap-drawing.h"

#include "base/cg-text.h"
#include "model/cg-heap-events.h"
#include "model/cg-names.h"
#include "model/cg-short-names.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define NAMES_WIDTH 190.0
#define MARGIN 12.0
#define HEADROOM 16.0 /* for the peak's label */
#define FOOT 5.0
#define ROW_HEIGHT 15.0
#define PEAK_REACH 5.0
#define MAX_NAME_CHARS 40

CgHeapDrawing
cg_heap_drawing_lay_out (const CgHeapChart *chart, double width, double height)
{
  const double left = round (MIN (NAMES_WIDTH, width / 3));

  return (CgHeapDrawing){ chart, { chart->run, left, MAX (width - left - MARGIN, 1) }, height };
}

static double
get_y (const CgHeapDrawing *self, double bytes)
{
  const double bottom = self->height - FOOT;

  return bottom
         - CLAMP (bytes / (double) MAX (self->chart->highest, 1), 0, 1)
               * (bottom - CG_RULER_HEIGHT - HEADROOM);
}

static char *
dup_bytes_text (const CgHeapDrawing *self, CgCost bytes)
{
  CgProfile *profile = self->chart->profile;
  const CgId event = cg_profile_find_held_event (profile);

  return event != CG_NONE ? cg_text_for_cost (cg_profile_get_event (profile, event), bytes)
                          : cg_text_for_count (bytes);
}

/* The band after the last is the rest. */
static char *
dup_band_name (const CgHeapDrawing *self, guint band)
{
  g_autofree char *name = NULL;
  g_autofree char *brief = NULL;

  if (band == self->chart->n_bands)
    return g_strdup (band > 0 ? _ ("Everything else") : _ ("All memory"));
  name = cg_text_for_bytes (cg_symbols_get_name (cg_profile_get_symbols (self->chart->profile),
                                                 self->chart->functions[band]));
  brief = cg_text_brief_name (name, 2 * MAX_NAME_CHARS);
  return cg_text_shorten_name (brief, MAX_NAME_CHARS);
}

static CgColour
get_band_colour (const CgHeapDrawing *self, const CgPainter *painter, guint band, gboolean is_faded)
{
  return band == self->chart->n_bands ? cg_theme_tint (painter->theme, CG_HUE_GREY, CG_TONE_MEDIUM)
                                      : cg_theme_tint (painter->theme, CG_HUE_MODULE (band),
                                                       is_faded ? CG_TONE_MEDIUM : CG_TONE_STRONG);
}

static double
sum_bands (const CgHeapColumn *column, guint top)
{
  double sum = 0;

  for (guint band = 0; band <= top; band++)
    sum += (double) column->held[band];
  return sum;
}

/* The outline of the bands up to @top. Allocations hold until the next column. Snapshots are joined
 * by straight lines, and only the total goes through those without detail. */
static void
trace (const CgHeapDrawing *self, cairo_t *cr, guint top)
{
  const CgHeapChart *chart = self->chart;
  const gboolean has_steps = chart->log->kind == CG_HEAP_ALLOCATIONS;
  double x = cg_axis_get_x (&self->axis, chart->columns.items[0].start);

  cairo_move_to (cr, x, get_y (self, 0));
  for (gsize i = 0; i < chart->columns.length; i++)
    {
      const CgHeapColumn *column = &chart->columns.items[i];
      const CgTime end = i + 1 < chart->columns.length ? column[1].start : column->start + 1;
      const double y =
          get_y (self, top == chart->n_bands ? (double) column->total : sum_bands (column, top));

      if (top < chart->n_bands && !column->has_detail)
        continue;
      x = cg_axis_get_x (&self->axis, column->start);
      cairo_line_to (cr, has_steps ? round (x) : x, y);
      if (has_steps)
        cairo_line_to (cr, x = round (cg_axis_get_x (&self->axis, end)), y);
    }
  cairo_line_to (cr, x, get_y (self, 0));
  cairo_close_path (cr);
}

static CgRect
locate_name (const CgHeapDrawing *self, guint band)
{
  return (CgRect){ MARGIN, self->height - FOOT - (band + 1) * ROW_HEIGHT,
                   self->axis.left - MARGIN - 8, ROW_HEIGHT };
}

static void
draw_name (const CgHeapDrawing *self, const CgPainter *painter, guint band, CgColour colour,
           gboolean is_selected)
{
  const CgRect box = locate_name (self, band);
  g_autofree char *name = dup_band_name (self, band);

  cg_painter_fill_box (painter, (CgRect){ box.x, box.y + 3, 9, 9 }, 2, colour);
  cg_painter_draw_text (painter, name, (CgRect){ box.x + 14, box.y, box.width - 14, box.height },
                        CG_TEXT_SMALL | (is_selected ? CG_TEXT_BOLD : 0),
                        band < self->chart->n_bands ? painter->theme->text
                                                    : painter->theme->dim_text);
}

static void
draw_snapshots (const CgHeapDrawing *self, const CgPainter *painter)
{
  for (gsize i = 0; i < self->chart->columns.length; i++)
    {
      const CgHeapColumn *column = &self->chart->columns.items[i];

      if (column->has_detail)
        cg_painter_fill_box (painter,
                             (CgRect){ cg_axis_get_x (&self->axis, column->moment) - 2.5,
                                       get_y (self, (double) column->total) - 2.5, 5, 5 },
                             2.5, painter->theme->dim_text);
    }
}

static void
draw_peak (const CgHeapDrawing *self, const CgPainter *painter)
{
  const CgHeapColumn *peak = &self->chart->columns.items[self->chart->peak];
  const double x = round (cg_axis_get_x (&self->axis, peak->moment));
  const double y = get_y (self, (double) peak->total);
  g_autofree char *bytes = dup_bytes_text (self, peak->total);
  g_autofree char *text = g_strdup_printf (
      peak->total < self->chart->highest ? _ ("Shown: %s") : _ ("Peak: %s"), bytes);
  const double width = cg_text_guess_width (text, CG_TEXT_SMALL | CG_TEXT_BOLD);
  const gboolean fits = x + 7 + width <= self->axis.left + self->axis.width;

  cairo_move_to (painter->cr, x, y - 2);
  cairo_rel_line_to (painter->cr, -4, -8);
  cairo_rel_line_to (painter->cr, 8, 0);
  cg_painter_set_colour (painter, painter->theme->text, 1);
  cairo_fill (painter->cr);
  cg_painter_draw_text (
      painter, text, (CgRect){ fits ? x + 7 : x - 4 - width, y - HEADROOM, width, HEADROOM },
      CG_TEXT_SMALL | CG_TEXT_BOLD | (fits ? 0 : CG_TEXT_CENTRED), painter->theme->text);
}

void
cg_heap_drawing_draw (const CgHeapDrawing *self, const CgPainter *painter, CgId selected)
{
  const CgHeapChart *chart = self->chart;
  gboolean has_selected = FALSE;

  for (guint band = 0; band < chart->n_bands; band++)
    has_selected |= chart->functions[band] == selected;
  cg_axis_draw_ruler_in (&self->axis, cg_profile_get_axis_unit (chart->profile), painter,
                         self->height - FOOT);
  /* Each band is drawn over those that lie on it, and none may pass the total. */
  for (guint band = chart->n_bands + 1; band-- > 0;)
    {
      const gboolean is_selected = band < chart->n_bands && chart->functions[band] == selected;
      const CgColour colour = get_band_colour (self, painter, band, has_selected && !is_selected);

      cairo_save (painter->cr);
      if (chart->log->kind == CG_HEAP_SNAPSHOTS)
        {
          trace (self, painter->cr, chart->n_bands);
          cairo_clip (painter->cr);
        }
      trace (self, painter->cr, band);
      cg_painter_set_colour (painter, colour, 1);
      cairo_fill (painter->cr);
      cairo_restore (painter->cr);
      draw_name (self, painter, band, colour, is_selected);
    }
  if (chart->log->kind == CG_HEAP_SNAPSHOTS)
    draw_snapshots (self, painter);
  if (chart->peak != CG_NONE)
    draw_peak (self, painter);
}

static void
draw_moment (const CgHeapDrawing *self, const CgPainter *painter, CgTime time, CgColour colour)
{
  const double x = round (cg_axis_get_x (&self->axis, time));
  const CgRect line = { x - 1, CG_RULER_HEIGHT, 2, self->height - FOOT - CG_RULER_HEIGHT };

  cg_painter_fill_box (painter, cg_rect_grow (line, 1), 0, painter->theme->background);
  cg_painter_fill_box (painter, line, 0, colour);
  cg_painter_fill_box (painter, (CgRect){ x - 4, CG_RULER_HEIGHT - 4, 8, 8 }, 4, colour);
}

void
cg_heap_drawing_draw_choice (const CgHeapDrawing *self, const CgPainter *painter, CgRange range,
                             const CgRange *base)
{
  const gboolean is_moment = cg_range_is_moment (range);
  const gboolean base_is_moment = base != NULL && cg_range_is_moment (*base);

  cg_axis_draw_ranges (&self->axis, painter, is_moment ? CG_WHOLE_RUN : range,
                       base_is_moment ? NULL : base, self->height);
  if (base_is_moment)
    draw_moment (self, painter, base->from, painter->theme->back_edge);
  if (is_moment)
    draw_moment (self, painter, range.from, painter->theme->accent);
}

CgId
cg_heap_drawing_pick_column (const CgHeapDrawing *self, double x)
{
  const CgHeapChart *chart = self->chart;

  return chart->peak != CG_NONE
                 && fabs (cg_axis_get_x (&self->axis, chart->columns.items[chart->peak].moment) - x)
                        <= PEAK_REACH
             ? chart->peak
             : cg_heap_chart_find_column (chart, cg_axis_get_time (&self->axis, x));
}

CgId
cg_heap_drawing_pick_name (const CgHeapDrawing *self, CgPoint point)
{
  for (guint band = 0; band < self->chart->n_bands; band++)
    if (cg_rect_contains (locate_name (self, band), point))
      return self->chart->functions[band];
  return CG_NONE;
}

static char *
describe_column (const CgHeapDrawing *self, const CgHeapColumn *column)
{
  g_autofree char *time = cg_text_for_axis_length (self->chart->profile, column->moment);
  g_autofree char *total = dup_bytes_text (self, column->total);
  GString *text = g_string_new (NULL);

  /* Translators: as in "1.20 MB held at 350 ms" */
  g_string_printf (text, _ ("%s held at %s"), total, time);
  for (guint band = self->chart->n_bands; band-- > 0;)
    {
      g_autofree char *name = dup_band_name (self, band);
      g_autofree char *held = dup_bytes_text (self, column->held[band]);

      if (column->held[band] > 0)
        g_string_append_printf (text, "\n%s: %s", name, held);
    }
  return g_string_free (text, FALSE);
}

char *
cg_heap_drawing_describe (const CgHeapDrawing *self, CgPoint point)
{
  const CgId function = cg_heap_drawing_pick_name (self, point);
  const CgId column = cg_heap_drawing_pick_column (self, point.x);

  if (function != CG_NONE)
    return cg_text_for_bytes (
        cg_symbols_get_name (cg_profile_get_symbols (self->chart->profile), function));
  return point.x >= self->axis.left && column != CG_NONE
             ? describe_column (self, &self->chart->columns.items[column])
             : NULL;
}
