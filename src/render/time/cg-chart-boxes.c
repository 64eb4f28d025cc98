#include "render/time/cg-chart-boxes.h"

#include <math.h>

/* So many samples can be followed within a frame. */
#define MAX_COUNTED 20000
/* A thread that is often taken off its CPU would be a bar code without names. So a function that is
 * on the stack on both sides of a break this narrow, in pixels, keeps its box. */
#define BRIDGED_WIDTH 12.0
/* In pixels. */
#define PREFETCHED_ENTRIES 8
#define PREFETCHED_FRAMES 4

typedef struct
{
  CgChartBoxes *boxes;
  const CgLanes *lanes;
  const CgSeries *series;
  const CgAxis *axis;
  double top;
  CgId first_row; /* those in sight */
  CgId end_row;
  CgChartBoxes open; /* for each depth, the box that the next sample may go on with */
} Walk;

static inline float
get_x (const Walk *self, CgTime time)
{
  return (float) cg_axis_get_x (self->axis, time - self->lanes->start);
}

/* The last entry that starts in the same pixel as the one at @position. */
static CgId
find_last_of_pixel (const Walk *self, CgId position)
{
  const double x = MAX (get_x (self, self->series->times.items[position]), self->axis->left);

  return cg_times_find (&self->series->times, position + 1,
                        self->lanes->start + cg_axis_get_time (self->axis, floor (x) + 1))
         - 1;
}

static inline gboolean
is_in_sight (const Walk *self, CgId position)
{
  return position < cg_series_count (self->series)
         && self->series->times.items[position] - self->lanes->start < self->axis->shown.to;
}

static void
close_boxes (Walk *self, CgId depth, float right)
{
  while (self->open.length > depth)
    if (--self->open.length >= self->first_row)
      {
        self->open.items[self->open.length].right = right;
        cg_vector_push (self->boxes, self->open.items[self->open.length]);
      }
}

/* Ends the boxes that the stack of a sample does not share, and starts its own. */
static void
enter_stack (Walk *self, CgId position, float left, float last_right)
{
  const CgId *depths = self->lanes->depths;
  CgId frame = cg_lanes_get_frame (self->lanes, self->series, position);
  CgId shared;

  while (frame != CG_NONE && depths[frame] >= self->end_row)
    frame = cg_lanes_get_caller (self->lanes, frame);
  for (shared = frame; shared != CG_NONE
                       && (depths[shared] >= self->open.length
                           || self->open.items[depths[shared]].frame != shared);)
    shared = cg_lanes_get_caller (self->lanes, shared);
  close_boxes (self, shared != CG_NONE ? depths[shared] + 1 : 0, last_right);
  self->open.length = frame != CG_NONE ? depths[frame] + 1 : 0;
  for (; frame != shared; frame = cg_lanes_get_caller (self->lanes, frame))
    self->open.items[depths[frame]] =
        (CgChartBox){ self->series, left,    left, self->top + depths[frame] * CG_CHART_ROW_HEIGHT,
                      frame,        position };
}

static void
walk_samples (Walk *self)
{
  const CgExtents extents = cg_lanes_get_extents (self->lanes, self->series);
  const CgTime from = self->lanes->start + self->axis->shown.from;
  CgId next = cg_times_find (&self->series->times, 0, from);
  float right = 0;

  cg_vector_reserve (&self->open, self->end_row);
  if (next > 0 && cg_extents_get_end (&extents, next - 1) > from)
    next--;
  while (is_in_sight (self, next))
    {
      const CgId last = find_last_of_pixel (self, next);
      const float left = get_x (self, self->series->times.items[next]);

      if (left >= right + (self->series->kind == CG_SERIES_SAMPLES ? BRIDGED_WIDTH : 1))
        close_boxes (self, 0, right);
      enter_stack (self, last, left, right);
      right = get_x (self, cg_extents_get_end (&extents, last));
      next = last + 1;
    }
  close_boxes (self, 0, right);
  cg_vector_clear (&self->open);
}

/* Adds an interval and its callers from @first_new on, the outermost first. Earlier ones have their
 * boxes: as the intervals are in preorder, they hold the one that was added last. */
static void
add_with_callers (Walk *self, CgId position, CgId first_new)
{
  const CgSeries *series = self->series;
  const CgTime from = self->lanes->start + self->axis->shown.from;

  for (CgId i = position; i != CG_NONE && i >= first_new; i = series->parents.items[i])
    {
      const CgId called = self->lanes->called[series->contexts.items[i]];
      const CgId depth = called != CG_NONE ? self->lanes->depths[called] : CG_NONE;

      if (depth >= self->first_row && depth < self->end_row
          && (cg_series_get_end (series, i) > from || series->times.items[i] >= from))
        cg_vector_push (&self->open, ((CgChartBox){ series, get_x (self, series->times.items[i]),
                                                    get_x (self, cg_series_get_end (series, i)),
                                                    self->top + depth * CG_CHART_ROW_HEIGHT,
                                                    self->lanes->frames[called], i }));
    }
  for (; self->open.length > 0; self->open.length--)
    cg_vector_push (self->boxes, cg_vector_last (&self->open));
}

/* Seen from afar, each pixel's intervals lie in another part of memory. Their callers mostly come
 * just before them. */
static inline void
prefetch_entries (const CgSeries *series, CgId position)
{
  for (CgId back = 0; back <= MIN (position, 8); back += 8)
    {
      __builtin_prefetch (&series->values.items[position - back]);
      __builtin_prefetch (&series->times.items[position - back]);
      __builtin_prefetch (&series->parents.items[position - back]);
      __builtin_prefetch (&series->contexts.items[position - back]);
    }
}

static inline void
prefetch_frames (const Walk *self, CgId position, CgId first_new)
{
  for (CgId i = position; i != CG_NONE && i >= first_new; i = self->series->parents.items[i])
    {
      const CgId timed = self->series->contexts.items[i];

      __builtin_prefetch (&self->lanes->called[timed]);
      /* Without a filter, an interval is nearly always a call of its own context. */
      if (self->lanes->images == NULL)
        {
          __builtin_prefetch (&self->lanes->depths[timed]);
          __builtin_prefetch (&self->lanes->frames[timed]);
        }
    }
}

/* What reaches past the end of a pixel holds the last interval that starts in it, so none is lost.
 */
static void
walk_intervals (Walk *self)
{
  g_auto (CgIdVector) firsts = { 0 }; /* of each pixel in which one starts, and after the last */

  cg_vector_push (&firsts, cg_times_find (&self->series->times, 0,
                                          self->lanes->start + self->axis->shown.from));
  while (is_in_sight (self, cg_vector_last (&firsts)))
    {
      const CgId last = find_last_of_pixel (self, cg_vector_last (&firsts));

      cg_vector_push (&firsts, last + 1);
    }
  for (gsize i = 0; i < firsts.length; i++)
    {
      if (i + PREFETCHED_ENTRIES < firsts.length)
        prefetch_entries (self->series, firsts.items[i + PREFETCHED_ENTRIES] - 1);
      if (i + PREFETCHED_FRAMES < firsts.length)
        prefetch_frames (self, firsts.items[i + PREFETCHED_FRAMES] - 1,
                         firsts.items[i + PREFETCHED_FRAMES - 1]);
      add_with_callers (self, firsts.items[i] - 1, i > 0 ? firsts.items[i - 1] : 0);
    }
  cg_vector_clear (&self->open);
}

void
cg_chart_boxes_add (CgChartBoxes *boxes, const CgLanes *lanes, const CgBand *band,
                    const CgAxis *axis, double top, double from_y, double to_y)
{
  Walk walk = { boxes,
                lanes,
                band->series,
                axis,
                top,
                .first_row =
                    (CgId) CLAMP (floor ((from_y - top) / CG_CHART_ROW_HEIGHT), 0, band->n_rows),
                .end_row =
                    (CgId) CLAMP (ceil ((to_y - top) / CG_CHART_ROW_HEIGHT), 0, band->n_rows) };

  if (walk.first_row < walk.end_row)
    (band->series->kind == CG_SERIES_INTERVALS ? walk_intervals : walk_samples) (&walk);
}

static gboolean
is_under (const CgChartBox *box, const CgLanes *lanes, CgId position)
{
  CgId frame = cg_lanes_get_frame (lanes, box->series, position);

  while (frame != CG_NONE && lanes->depths[frame] > lanes->depths[box->frame])
    frame = cg_lanes_get_caller (lanes, frame);
  return frame == box->frame;
}

CgBoxExtent
cg_chart_box_measure (const CgChartBox *box, const CgLanes *lanes, const CgAxis *axis, double x)
{
  const CgExtents extents = cg_lanes_get_extents (lanes, box->series);
  const CgCostVector *times = &box->series->times;
  const CgId pointed = cg_times_find (times, 0, lanes->start + cg_axis_get_time (axis, x) + 1) - 1;
  const gboolean is_interval = box->series->kind == CG_SERIES_INTERVALS;
  CgId first = !is_interval && pointed != CG_NONE && is_under (box, lanes, pointed) ? pointed
                                                                                    : box->position;
  CgId last = first;
  const CgTime bridged =
      box->series->kind == CG_SERIES_SAMPLES
          ? cg_axis_get_time (axis, axis->left + BRIDGED_WIDTH) - axis->shown.from
          : 0;

  while (!is_interval && first > 0 && last - first < MAX_COUNTED && is_under (box, lanes, first - 1)
         && times->items[first] - cg_extents_get_end (&extents, first - 1) <= bridged)
    first--;
  while (!is_interval && last + 1 < times->length && last - first < MAX_COUNTED
         && is_under (box, lanes, last + 1)
         && times->items[last + 1] - cg_extents_get_end (&extents, last) <= bridged)
    last++;
  if (last - first == MAX_COUNTED)
    return (CgBoxExtent){
      { MIN (cg_axis_get_time (axis, box->left), times->items[first] - lanes->start),
        MAX (cg_axis_get_time (axis, box->right), times->items[last] - lanes->start) },
      0,
      TRUE
    };
  return (CgBoxExtent){ { times->items[first] - lanes->start,
                          cg_extents_get_end (&extents, last) - lanes->start },
                        box->series->kind == CG_SERIES_SAMPLES ? last - first + 1 : 0,
                        FALSE };
}
