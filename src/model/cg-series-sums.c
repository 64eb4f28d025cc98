#include "model/cg-series-sums.h"

#define PREFETCHED_ROWS 24

CgSeriesSums *
cg_series_sums_new (CgProfile *profile)
{
  CgSeriesSums *self = g_new0 (CgSeriesSums, 1);

  cg_profile_get_contexts (cg_profile_get_timed (profile), &self->n_contexts);
  self->profile = profile;
  self->sums = g_new0 (CgSeriesSum, self->n_contexts);
  return self;
}

void
cg_series_sums_free (CgSeriesSums *self)
{
  cg_vector_clear (&self->contexts);
  g_free (self->sums);
  g_free (self->called);
  g_free (self);
}

void
cg_series_sums_reset (CgSeriesSums *self)
{
  for (gsize row = 0; row < self->contexts.length; row++)
    self->sums[self->contexts.items[row]] = (CgSeriesSum){ 0 };
  self->contexts.length = 0;
}

G_NO_INLINE static void
meet (CgSeriesSums *self, CgId context)
{
  self->sums[context].is_met = TRUE;
  cg_vector_push (&self->contexts, context);
}

G_ALWAYS_INLINE static inline void
add_cost (CgSeriesSums *self, CgId context, CgCost cost, CgId count)
{
  CgSeriesSum *sum = &self->sums[context];

  sum->cost = cg_cost_add (sum->cost, cost);
  sum->count += count;
  if (G_UNLIKELY (!sum->is_met))
    meet (self, context);
}

/* Contexts come in no order, and their sums seldom fit the cache. */
static inline void
prefetch (const CgSeriesSums *self, const CgSeries *series, CgId position)
{
  if (position + PREFETCHED_ROWS < series->contexts.length)
    __builtin_prefetch (&self->sums[series->contexts.items[position + PREFETCHED_ROWS]], 1);
}

/* Rounds both ends and not the length, so that the pieces of an interval add up to all of it. */
static inline CgCost
measure (const CgSeries *series, CgId position, CgTime from, CgTime to, double factor)
{
  const CgTime first = series->times.items[0];
  const CgTime start = MAX (series->times.items[position], from);
  const CgTime end = MIN (cg_series_get_end (series, position), to);

  return cg_cost_scale (end - first, factor) - cg_cost_scale (start - first, factor);
}

/* An interval's time in the range is its own, and is taken from its caller's. */
G_ALWAYS_INLINE static inline void
add_interval (CgSeriesSums *self, const CgSeries *series, CgId position, CgCost cost, CgId count)
{
  const CgId parent = series->parents.items[position];

  prefetch (self, series, position);
  add_cost (self, series->contexts.items[position], cost, count);
  if (parent != CG_NONE)
    add_cost (self, series->contexts.items[parent], -cost, 0);
}

/* For costs in nanoseconds. Only the last interval and its callers can reach past @to, so all are
 * added whole, without a look at their times, and then those few are cut. */
static void
add_plain_intervals (CgSeriesSums *self, const CgSeries *series, CgId first, CgId last, CgTime to)
{
  /* The copy tells the compiler that no sum is stored into it. */
  const CgSeries columns = *series;

  for (CgId i = first; i < last; i++)
    add_interval (self, &columns, i, columns.values.items[i], i >= columns.n_continued);
  for (CgId i = last - 1; i != CG_NONE && i >= first; i = series->parents.items[i])
    if (cg_series_get_end (series, i) > to)
      add_interval (self, series, i, to - cg_series_get_end (series, i), 0);
}

/* Of the intervals that start before the range, only the callers of the last can reach into it. */
static void
add_intervals (CgSeriesSums *self, const CgSeries *series, CgTime from, CgTime to, double factor)
{
  const CgId first = cg_times_find (&series->times, 0, from);
  const CgId last = cg_times_find (&series->times, first, to);

  for (CgId i = first - 1; i != CG_NONE; i = series->parents.items[i])
    if (cg_series_get_end (series, i) > from)
      add_interval (self, series, i, measure (series, i, from, to, factor), 0);
  if (factor == 1)
    add_plain_intervals (self, series, first, last, to);
  else
    for (CgId i = first; i < last; i++)
      add_interval (self, series, i, measure (series, i, from, to, factor),
                    i >= series->n_continued);
}

static void
add_waits (CgSeriesSums *self, const CgSeries *series, CgTime from, CgTime to, double factor)
{
  const CgId last = cg_times_find (&series->times, 0, to);

  for (CgId i = 0; i < last; i++)
    if (cg_series_get_end (series, i) > from || series->times.items[i] >= from)
      add_cost (self, series->contexts.items[i], measure (series, i, from, to, factor), 0);
}

static void
add_samples (CgSeriesSums *self, const CgSeries *series, CgTime from, CgTime to)
{
  const CgId first = cg_times_find (&series->times, 0, from);
  const CgId last = cg_times_find (&series->times, first, to);

  for (CgId i = first; i < last; i++)
    {
      prefetch (self, series, i);
      add_cost (self, series->contexts.items[i], series->values.items[i], 1);
    }
}

void
cg_series_sums_add (CgSeriesSums *self, const CgSeries *series, CgTime from, CgTime to)
{
  const double scale =
      cg_event_type_get_scale (cg_profile_get_event (self->profile, series->event));
  const double factor = G_APPROX_VALUE (scale * CG_TIME_PER_SECOND, 1, 1e-12) ? 1 : 1e-9 / scale;

  if (from >= to || cg_series_count (series) == 0)
    return;
  if (series->kind == CG_SERIES_SAMPLES)
    add_samples (self, series, from, to);
  else if (series->kind == CG_SERIES_INTERVALS)
    add_intervals (self, series, from, to, factor);
  else
    add_waits (self, series, from, to, factor);
}

/* A call is counted at the frame around the context that takes its own cost. */
static CgId
find_frame (const CgContext *contexts, CgId context)
{
  while (!cg_context_is_call (&contexts[context]) && contexts[context].parent != CG_NONE)
    context = contexts[context].parent;
  return context;
}

CgId *
cg_profile_dup_called (CgProfile *profile)
{
  CgId n_contexts, n_filtered;
  const CgContext *filtered = cg_profile_get_contexts (profile, &n_filtered);
  const CgContext *contexts = cg_profile_get_contexts (cg_profile_get_timed (profile), &n_contexts);
  const CgContextImage *images = cg_profile_get_images (profile);
  CgId *called = cg_ids_new_unset ((gsize) n_contexts + 1);

  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId frame = find_frame (contexts, i);

      if (images == NULL)
        called[i] = frame;
      /* A filter can make a call of what was none. */
      else if (!images[i].merged && images[i].context != CG_NONE
               && cg_context_is_call (&filtered[images[i].context]))
        called[i] = images[i].context;
      else
        called[i] = images[frame].merged ? CG_NONE : images[frame].context;
    }
  return called;
}

/* Rows in the order of their contexts let every later pass read memory in order. Where a fair part
 * of the contexts was met, one look at them all is the quickest way to sort them. */
static void
sort_contexts (CgSeriesSums *self)
{
  const gsize n_met = self->contexts.length;
  gsize n_sorted = 0;

  for (CgId context = 0; n_met > self->n_contexts / 32 && n_sorted < n_met; context++)
    {
      self->contexts.items[n_sorted] = context;
      n_sorted += (gsize) self->sums[context].is_met;
    }
}

void
cg_series_sums_flush (CgSeriesSums *self, const CgSeries *series, CgBuilder *builder,
                      const CgRecords *records)
{
  const CgId column = cg_records_find_column (records, series->event);
  const CgId count_column = cg_records_find_column (records, series->count_event);
  const CgContextImage *images = cg_profile_get_images (self->profile);

  if (series->kind == CG_SERIES_INTERVALS && self->called == NULL)
    self->called = cg_profile_dup_called (self->profile);
  sort_contexts (self);
  for (gsize row = 0; column != CG_NONE && row < self->contexts.length; row++)
    {
      const CgId timed = self->contexts.items[row];
      const CgId context = images != NULL ? images[timed].context : timed;
      const CgId called = series->kind == CG_SERIES_INTERVALS ? self->called[timed] : CG_NONE;

      if (called != CG_NONE && called != context)
        cg_builder_add_context_value (builder, called, self->sums[timed].count, column, 0);
      if (context == CG_NONE)
        continue;
      cg_builder_add_context_value (builder, context,
                                    called == context ? self->sums[timed].count : 0, column,
                                    self->sums[timed].cost);
      if (count_column != CG_NONE)
        cg_builder_add_context_value (builder, context, 0, count_column, self->sums[timed].count);
    }
  cg_series_sums_reset (self);
}
