#include "analysis/time/cg-scope.h"

#include "base/cg-error.h"
#include "base/cg-parallel.h"
#include "model/cg-heap-sums.h"
#include "model/cg-series-sums.h"

#include <glib/gi18n.h>

#define LONG_PART 10000
#define MAX_THREADS 4

gboolean
cg_range_check (CgRange range, CgProfile *profile, GError **error)
{
  if (cg_range_is_whole (range) || cg_profile_has_axis (profile))
    return TRUE;
  g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND,
                       _ ("The profile has no times, so a range of it cannot be selected"));
  return FALSE;
}

CgRange
cg_range_limit (CgRange range, CgProfile *profile)
{
  const CgTime end = cg_profile_get_duration (profile) + 1;
  const CgTime from = CLAMP (range.from, 0, end);

  return (CgRange){ from, CLAMP (range.to, from, end) };
}

CgRange
cg_range_to_clock (CgRange range, CgProfile *profile)
{
  const CgTime start = cg_profile_get_start (profile);

  range = cg_range_limit (range, profile);
  return (CgRange){ start + range.from, start + range.to };
}

static CgRecords *
begin_part_like (CgBuilder *builder, CgPart *original)
{
  const CgIdVector *columns = &cg_part_get_records (original)->columns;
  CgPart *part = cg_builder_begin_part (builder, columns->items, columns->length);

  cg_part_describe_like (part, original);
  return cg_part_get_records (part);
}

/* A builder takes one part after the other. So each thread claims a part, sums its first series,
 * which is mostly the only one, and then waits for its turn at the builder. */
typedef struct
{
  CgProfile *profile;
  CgScope scope;
  CgBuilder *builder;
  int n_claimed; /* atomic */
  CgId n_built;  /* under the lock */
  GMutex lock;
  GCond turn;
} Scoping;

static void
sum_series (const Scoping *self, CgSeriesSums *sums, const CgSeries *series)
{
  const CgRange range = cg_range_to_clock (self->scope.range, self->profile);

  if (self->scope.is_rest)
    {
      cg_series_sums_add (sums, series, -CG_TIME_MAX, range.from);
      cg_series_sums_add (sums, series, range.to, G_MAXINT64);
    }
  else
    cg_series_sums_add (sums, series, range.from, range.to);
}

/* @sums are those of the part's first series. */
static void
build_part (const Scoping *self, CgSeriesSums *sums, CgId part)
{
  const CgRecords *whole = cg_profile_get_records (self->profile, part);
  CgRecords *records = begin_part_like (self->builder, cg_profile_get_part (self->profile, part));

  for (gsize i = 0; i < whole->series.length; i++)
    {
      CgSeries *series = whole->series.items[i];

      if (i > 0)
        sum_series (self, sums, series);
      cg_series_sums_flush (sums, series, self->builder, records);
      cg_vector_push (&records->series, cg_series_ref (series));
    }
  if (whole->heap_log != NULL)
    {
      cg_heap_log_sum (whole->heap_log, self->scope.range, self->scope.is_rest,
                       cg_profile_get_images (self->profile), self->builder, records);
      records->heap_log = cg_heap_log_ref (whole->heap_log);
    }
}

static void
scope_parts (guint thread, gpointer data)
{
  Scoping *self = data;
  g_autoptr (CgSeriesSums) sums = cg_series_sums_new (self->profile);
  CgId part;

  while ((part = (CgId) g_atomic_int_add (&self->n_claimed, 1))
         < cg_profile_count_parts (self->profile))
    {
      const CgRecords *whole = cg_profile_get_records (self->profile, part);

      if (whole->series.length > 0)
        sum_series (self, sums, whole->series.items[0]);
      g_mutex_lock (&self->lock);
      while (self->n_built < part)
        g_cond_wait (&self->turn, &self->lock);
      build_part (self, sums, part);
      self->n_built++;
      g_cond_broadcast (&self->turn);
      g_mutex_unlock (&self->lock);
    }
}

/* Taking turns pays only where the parts are long. */
static guint
choose_n_threads (CgProfile *profile)
{
  const CgId n_parts = cg_profile_count_parts (profile);
  gsize n_entries = 0;

  for (CgId part = 0; part < n_parts; part++)
    for (gsize i = 0; i < cg_profile_get_records (profile, part)->series.length; i++)
      n_entries += cg_series_count (cg_profile_get_records (profile, part)->series.items[i]);
  return n_entries > (gsize) n_parts * LONG_PART ? cg_count_threads (MIN (n_parts, MAX_THREADS))
                                                 : 1;
}

CgProfile *
cg_profile_scope (CgProfile *profile, CgScope scope, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new_sharing_contexts (profile);
  Scoping scoping = { profile, scope, .builder = builder };

  g_mutex_init (&scoping.lock);
  g_cond_init (&scoping.turn);
  cg_run_in_parallel (choose_n_threads (profile), scope_parts, &scoping);
  g_cond_clear (&scoping.turn);
  g_mutex_clear (&scoping.lock);
  return cg_builder_finish (builder, error);
}

gboolean
cg_graph_serves_ranges (const CgCallGraph *graph)
{
  return cg_profile_has_times (graph->profile) && graph->context_flags != NULL
         && graph->first_row[cg_profile_count_parts (graph->profile)] == 0;
}

typedef struct
{
  CgBuilder *builder;
  CgRange range; /* on the file's clock */
  const CgContext *contexts;
  CgId *copies; /* for each context; CG_NONE until it is needed */
  CgIdVector path;
} Cut;

static CgId
copy_context (Cut *self, CgId context)
{
  for (CgId i = context; i != CG_NONE && self->copies[i] == CG_NONE; i = self->contexts[i].parent)
    cg_vector_push (&self->path, i);
  while (self->path.length > 0)
    {
      const CgId original = self->path.items[--self->path.length];
      CgContext copy = self->contexts[original];

      copy.parent = copy.parent != CG_NONE ? self->copies[copy.parent] : CG_NONE;
      self->copies[original] = cg_builder_add_context (self->builder, &copy);
    }
  return self->copies[context];
}

static CgSeries *
cut_series (Cut *self, const CgSeries *whole)
{
  const CgId last = cg_times_find (&whole->times, 0, self->range.to);
  g_autofree CgId *positions = cg_ids_new_unset (whole->kind == CG_SERIES_INTERVALS ? last : 0);
  CgSeries *series = cg_series_new (whole->kind, whole->event);

  series->count_event = whole->count_event;
  for (CgId i = 0; i < last && self->range.from < self->range.to; i++)
    {
      const gboolean is_sample = whole->kind == CG_SERIES_SAMPLES;
      const gboolean starts_before = whole->times.items[i] < self->range.from;
      const CgTime start = MAX (whole->times.items[i], self->range.from);
      const char *arguments = cg_series_get_arguments (whole, i);

      if (starts_before && (is_sample || cg_series_get_end (whole, i) <= start))
        continue;
      cg_series_add (series, start,
                     is_sample ? whole->values.items[i]
                               : MIN (cg_series_get_end (whole, i), self->range.to) - start,
                     copy_context (self, whole->contexts.items[i]));
      if (whole->kind != CG_SERIES_INTERVALS)
        continue;
      positions[i] = cg_series_count (series) - 1;
      cg_vector_push (&series->parents, whole->parents.items[i] != CG_NONE
                                            ? positions[whole->parents.items[i]]
                                            : CG_NONE);
      series->n_continued += starts_before || i < whole->n_continued;
      cg_series_set_arguments (series, arguments, strlen (arguments));
    }
  return series;
}

/* A counter starts with the reading that holds at the start of the range. */
static CgMoments *
cut_moments (const CgMoments *whole, CgRange range)
{
  CgMoments *moments = cg_moments_new (whole->kind, whole->name, whole->unit);
  const CgId first = cg_times_find (&whole->times, 0, range.from);
  const CgId last = cg_times_find (&whole->times, first, range.to);

  if (whole->kind == CG_MOMENTS_COUNTER && first > 0)
    cg_moments_add_reading (moments, range.from, whole->values.items[first - 1]);
  for (CgId i = first; i < last; i++)
    if (whole->kind == CG_MOMENTS_COUNTER)
      cg_moments_add_reading (moments, whole->times.items[i], whole->values.items[i]);
    else
      {
        const char *label = cg_texts_get (&whole->texts, whole->labels.items[i]);

        cg_moments_add_instant (moments, whole->times.items[i], label, strlen (label));
      }
  return moments;
}

/* Returns the series of all parts, one after the other. They bring their contexts with them. */
static GPtrArray *
cut_all_series (Cut *self, CgProfile *profile)
{
  GPtrArray *all = g_ptr_array_new ();

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    for (gsize i = 0; i < cg_profile_get_records (profile, part)->series.length; i++)
      g_ptr_array_add (all,
                       cut_series (self, cg_profile_get_records (profile, part)->series.items[i]));
  return all;
}

static void
add_cut_heap_log (Cut *self, const CgHeapLog *whole, CgTime start, const CgRecords *records)
{
  g_autoptr (CgHeapLog) log =
      cg_heap_log_cut (whole, (CgRange){ self->range.from - start, self->range.to - start });

  for (gsize block = 0; block < log->contexts.length; block++)
    log->contexts.items[block] = copy_context (self, log->contexts.items[block]);
  cg_builder_add_heap_log (self->builder, log, records);
}

static void
add_cut_parts (CgBuilder *builder, CgProfile *profile, CgRange range)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  g_autofree CgId *copies = cg_ids_new_unset (n_contexts);
  Cut cut = { builder, range, contexts, .copies = copies };
  g_autoptr (GPtrArray) all = cut_all_series (&cut, profile);
  g_autoptr (CgSeriesSums) sums = cg_series_sums_new (cg_builder_get_profile (builder));
  guint next = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = begin_part_like (builder, cg_profile_get_part (profile, part));

      for (gsize i = 0; i < cg_profile_get_records (profile, part)->series.length; i++)
        {
          CgSeries *series = all->pdata[next++];

          cg_series_sums_add (sums, series, -CG_TIME_MAX, G_MAXINT64);
          cg_series_sums_flush (sums, series, builder, records);
          cg_builder_take_series (builder, series);
        }
      if (cg_profile_get_records (profile, part)->heap_log != NULL)
        add_cut_heap_log (&cut, cg_profile_get_records (profile, part)->heap_log,
                          cg_profile_get_start (profile), records);
    }
  cg_vector_clear (&cut.path);
}

CgProfile *
cg_profile_cut (CgProfile *profile, CgRange range, GError **error)
{
  const CgTime end = cg_profile_get_start (profile) + cg_profile_get_duration (profile);
  g_autoptr (CgBuilder) builder = NULL;

  if (!cg_range_check (range, profile, error))
    return NULL;
  if (cg_range_is_whole (range))
    return g_object_ref (profile);
  range = cg_range_to_clock (range, profile);
  builder = cg_builder_new_like (profile);
  cg_builder_copy_warnings (builder, profile);
  cg_builder_cover_times (builder, range.from, MIN (range.to, end));
  add_cut_parts (builder, profile, range);
  for (guint row = 0; row < cg_profile_count_moments (profile); row++)
    cg_builder_take_moments (builder, cut_moments (cg_profile_get_moments (profile, row), range));
  if (cg_profile_has_axis (cg_builder_get_profile (builder)))
    return cg_builder_finish (builder, error);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA, _ ("Nothing was recorded in that range"));
  return NULL;
}
