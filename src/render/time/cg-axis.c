#include "render/time/cg-axis.h"

#include "present/cg-time-text.h"

#include <math.h>

#define MIN_TICK_DISTANCE 90.0
#define HANDLE_WIDTH 6.0
#define HANDLE_HEIGHT 14.0

CgTime
cg_axis_get_time (const CgAxis *self, double x)
{
  const CgTime length = self->shown.to - self->shown.from;
  const double part = (x - self->left) / self->width;

  return self->shown.from + (part >= 1 ? length : (CgTime) ceil (MAX (part, 0) * (double) length));
}

CgRange
cg_range_fit (CgRange range, CgRange run)
{
  const CgTime length = CLAMP (cg_cost_add (range.to, -range.from), 1, run.to - run.from);
  const CgTime from = CLAMP (range.from, run.from, run.to - length);

  return (CgRange){ from, from + length };
}

CgRange
cg_range_zoom (CgRange shown, double factor, double anchor, CgRange run)
{
  const CgTime old = shown.to - shown.from;
  const CgTime length =
      MIN (MAX (cg_cost_scale (old, factor), CG_MIN_SHOWN_TIME), run.to - run.from);
  const CgTime from = cg_cost_add (shown.from, cg_cost_scale (old - length, anchor));

  return cg_range_fit ((CgRange){ from, cg_cost_add (from, length) }, run);
}

CgRange
cg_range_pan (CgRange shown, double part, CgRange run)
{
  const CgTime step =
      CLAMP (cg_cost_scale (shown.to - shown.from, part), run.from - shown.from, run.to - shown.to);

  return (CgRange){ shown.from + step, shown.to + step };
}

/* 1, 2 or 5 times a power of ten, and wide enough for the times that it leads to. */
static CgTime
choose_step (const CgAxis *self)
{
  const double length = (double) (self->shown.to - self->shown.from);
  const double extra_digits = MAX (log10 ((double) self->shown.to / length) - 2, 0);
  const double least = length * (MIN_TICK_DISTANCE + 7 * extra_digits) / self->width;
  CgTime power = 1;

  while ((double) power * 5 < least && power < CG_TIME_MAX / 10)
    power *= 10;
  return (double) power >= least ? power : (double) power * 2 >= least ? power * 2 : power * 5;
}

void
cg_axis_draw_ruler (const CgAxis *self, const CgPainter *painter, double bottom)
{
  cg_axis_draw_ruler_in (self, CG_AXIS_NANOSECONDS, painter, bottom);
}

void
cg_axis_draw_ruler_in (const CgAxis *self, CgAxisUnit unit, const CgPainter *painter, double bottom)
{
  const CgTime step = choose_step (self);
  const double right = self->left + self->width;

  for (CgTime tick = self->shown.from / step; tick <= (self->shown.to - 1) / step; tick++)
    {
      const double x = floor (cg_axis_get_x (self, tick * step));
      g_autofree char *text = cg_text_for_axis_time (unit, tick * step, step);

      if (tick * step < self->shown.from)
        continue;
      cairo_rectangle (painter->cr, x, 4, 1, bottom - 4);
      cg_painter_set_colour (painter, painter->theme->edge, 0.25);
      cairo_fill (painter->cr);
      if (x + 4 + cg_text_guess_width (text, CG_TEXT_SMALL) <= right)
        cg_painter_draw_text (painter, text,
                              (CgRect){ x + 4, 0, right - x - 4, CG_RULER_HEIGHT - 2 },
                              CG_TEXT_SMALL, painter->theme->dim_text);
    }
}

static CgRect
locate (const CgAxis *self, CgRange range, double bottom)
{
  const double left = round (cg_axis_get_x (self, range.from));

  return (CgRect){ left, CG_RULER_HEIGHT,
                   MAX (round (cg_axis_get_x (self, MIN (range.to, self->shown.to))) - left, 1),
                   bottom - CG_RULER_HEIGHT };
}

static void
draw_ends (const CgAxis *self, const CgPainter *painter, CgRange range, double bottom,
           CgColour colour)
{
  const CgRect box = locate (self, range, bottom);

  if (!cg_range_overlaps (range, self->shown))
    return;
  cg_painter_fill_box (painter, (CgRect){ box.x, box.y - 2, box.width, 2 }, 0, colour);
  for (int is_end = 0; is_end <= 1; is_end++)
    {
      const double x = box.x + is_end * box.width;

      if (is_end ? range.to > self->shown.to && range.to != G_MAXINT64
                 : range.from < self->shown.from)
        continue;
      cg_painter_fill_box (painter, (CgRect){ x - 1, box.y - 2, 2, box.height + 2 }, 0, colour);
      cg_painter_fill_box (painter,
                           (CgRect){ x - HANDLE_WIDTH / 2,
                                     box.y + MIN (round ((box.height - HANDLE_HEIGHT) / 2), 40),
                                     HANDLE_WIDTH, HANDLE_HEIGHT },
                           2.5, colour);
    }
}

static void
fade (const CgPainter *painter, double left, double right, double bottom)
{
  if (right <= left)
    return;
  cairo_rectangle (painter->cr, left, CG_RULER_HEIGHT, right - left, bottom - CG_RULER_HEIGHT);
  cg_painter_set_colour (painter, painter->theme->background, 0.6);
  cairo_fill (painter->cr);
}

void
cg_axis_draw_ranges (const CgAxis *self, const CgPainter *painter, CgRange range,
                     const CgRange *base, double bottom)
{
  const CgRect own = locate (self, range, bottom);
  const CgRect other = base != NULL ? locate (self, *base, bottom) : own;

  if (!cg_range_is_whole (range))
    {
      fade (painter, self->left, MIN (own.x, other.x), bottom);
      fade (painter, MIN (own.x + own.width, other.x + other.width), MAX (own.x, other.x), bottom);
      fade (painter, MAX (own.x + own.width, other.x + other.width), self->left + self->width,
            bottom);
    }
  if (base != NULL)
    draw_ends (self, painter, *base, bottom, painter->theme->back_edge);
  if (!cg_range_is_whole (range))
    draw_ends (self, painter, range, bottom, painter->theme->accent);
}

/* Returns an empty box for a note that is out of sight. */
static CgRect
locate_mark (const CgAxis *self, const CgNote *note)
{
  const CgRange range = note->target->range;

  if (!cg_range_overlaps (range, self->shown))
    return (CgRect){ 0 };
  return (CgRect){ CLAMP (locate (self, range, 0).x, self->left,
                          self->left + self->width - CG_NOTE_MARK_SIZE),
                   3, CG_NOTE_MARK_SIZE, CG_NOTE_MARK_SIZE };
}

void
cg_axis_draw_notes (const CgAxis *self, const CgPainter *painter, const GPtrArray *notes)
{
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      const CgNote *note = notes->pdata[i];
      const CgRect mark = locate_mark (self, note);
      const CgRect span = locate (self, note->target->range, 0);

      if (mark.width == 0)
        continue;
      cg_painter_fill_box (painter, cg_rect_grow (mark, 2), 0, painter->theme->background);
      cg_painter_fill_box (
          painter, (CgRect){ span.x, mark.y + mark.height + 1, span.width, 2 }, 0,
          cg_theme_tint (painter->theme, cg_hue_of_note (note->colour), CG_TONE_STRONG));
      cg_draw_note_mark (painter->cr, painter->theme, (CgPoint){ mark.x, mark.y }, note->colour);
    }
}

const CgNote *
cg_axis_pick_note (const CgAxis *self, const GPtrArray *notes, CgPoint point)
{
  for (guint i = notes != NULL ? notes->len : 0; i-- > 0;)
    if (cg_rect_contains (locate_mark (self, notes->pdata[i]), point))
      return notes->pdata[i];
  return NULL;
}
