#include "formats/stacks/cg-stacks.h"

#include "base/cg-buckets.h"
#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "model/cg-series-sums.h"

#include <glib/gi18n.h>

#define FINE_STEPS 1000000

typedef struct
{
  CgId track;
  CgId context;
  CgId event;
  CgCost cost;
  CgCost count;
} Cell;

typedef struct
{
  CgUnit unit;
  double scale;
  CgId id;       /* these three are for making parts: the builder's event, */
  double factor; /* what turns a cost into that event's, */
  CgId column;   /* and its place in the part at hand */
} Event;

typedef struct
{
  CgId track;
  CgId event;
  guint layer;
  CgSeriesKind kind;
  gboolean is_summed; /* its costs are among the cells already */
} LogKey;

/* A series in the making. Its event is still the number that the reader knows. */
typedef struct
{
  LogKey key;
  CgSeries *series;
  CgId next;  /* of the same track */
  CgId open;  /* the innermost interval that has not ended */
  CgTime now; /* of the latest start or end */
} Log;

typedef struct
{
  CgId first;
  CgId last;
  CgId recent;
  guint layer;
} TrackLogs;

struct _CgStacks
{
  CgBuilder *builder;
  CgSymbols *symbols;
  CgCounting counting;
  CgExecutionInfo *common_info;
  /* The strings of these two tables are numbered as tracks and events are, but from 1. */
  CgSymbols *track_keys;
  CgSymbols *event_names;
  CG_VECTOR (CgTrack) tracks;
  CG_VECTOR (Event) events;
  CG_VECTOR (Cell) cells;
  CgIndex index;
  CG_VECTOR (Log) logs;
  CG_VECTOR (TrackLogs) track_logs;
  CgIndex log_index;
  guint64 n_samples;
};

CgStacks *
cg_stacks_new (CgBuilder *builder, CgCounting counting)
{
  CgStacks *self = g_new0 (CgStacks, 1);

  self->builder = builder;
  self->symbols = cg_builder_get_symbols (builder);
  self->counting = counting;
  self->common_info = cg_execution_info_new ();
  self->track_keys = cg_symbols_new ();
  self->event_names = cg_symbols_new ();
  return self;
}

void
cg_stacks_free (CgStacks *self)
{
  for (gsize i = 0; i < self->tracks.length; i++)
    {
      g_free (self->tracks.items[i].label);
      g_free (self->tracks.items[i].process);
      g_clear_pointer (&self->tracks.items[i].info, cg_execution_info_free);
    }
  for (gsize i = 0; i < self->logs.length; i++)
    g_clear_pointer (&self->logs.items[i].series, cg_series_unref);
  cg_vector_clear (&self->logs);
  cg_vector_clear (&self->track_logs);
  cg_index_clear (&self->log_index);
  cg_execution_info_free (self->common_info);
  cg_symbols_unref (self->track_keys);
  cg_symbols_unref (self->event_names);
  cg_vector_clear (&self->tracks);
  cg_vector_clear (&self->events);
  cg_vector_clear (&self->cells);
  cg_index_clear (&self->index);
  g_free (self);
}

CgBuilder *
cg_stacks_get_builder (CgStacks *self)
{
  return self->builder;
}

static CgId
intern (CgSymbols *table, CgSpan text)
{
  const gsize length = cg_span_length (text);

  return length > 0 ? cg_symbols_intern (table, text.start, strnlen (text.start, length))
                    : CG_EMPTY_STRING;
}

static CgId
find_number (CgSymbols *table, CgSpan name)
{
  const CgId string = intern (table, name);

  return (string != CG_EMPTY_STRING ? string : intern (table, cg_span_of ("?"))) - 1;
}

CgId
cg_stacks_find_track (CgStacks *self, CgSpan key)
{
  const CgId track = find_number (self->track_keys, key);

  if (track == self->tracks.length)
    {
      cg_vector_push (&self->tracks, ((CgTrack){ .counting = self->counting }));
      cg_vector_push (&self->track_logs, ((TrackLogs){ CG_NONE, CG_NONE, CG_NONE, 0 }));
    }
  return track;
}

CgTrack *
cg_stacks_get_track (CgStacks *self, CgId track)
{
  return &self->tracks.items[track];
}

CgExecutionInfo *
cg_stacks_get_info (CgStacks *self, CgId track)
{
  CgExecutionInfo **info = track != CG_NONE ? &self->tracks.items[track].info : &self->common_info;

  if (*info == NULL)
    *info = cg_execution_info_copy (self->common_info);
  return *info;
}

CgId
cg_stacks_find_event (CgStacks *self, CgSpan name, CgUnit unit, double scale)
{
  const CgId event = find_number (self->event_names, name);

  if (event == self->events.length)
    cg_vector_push (&self->events, ((Event){ unit, scale, CG_NONE, 1, CG_NONE }));
  return event;
}

static void
scale_samples (CgSeries *series, double factor)
{
  for (CgId i = 0; series->kind == CG_SERIES_SAMPLES && factor != 1 && i < cg_series_count (series);
       i++)
    series->values.items[i] = cg_cost_scale (series->values.items[i], factor);
}

CgCost
cg_stacks_convert (CgStacks *self, CgId event, CgCost whole, double fraction)
{
  double *scale = &self->events.items[event].scale;

  if (*scale == 1 && fraction == 0)
    return whole;
  for (gsize i = 0; *scale == 1 && i < self->cells.length; i++)
    if (self->cells.items[i].event == event)
      self->cells.items[i].cost = cg_cost_multiply (self->cells.items[i].cost, FINE_STEPS);
  for (gsize i = 0; *scale == 1 && i < self->logs.length; i++)
    if (self->logs.items[i].series->event == event)
      scale_samples (self->logs.items[i].series, FINE_STEPS);
  *scale = 1.0 / FINE_STEPS;
  return cg_cost_add (cg_cost_multiply (whole, FINE_STEPS), cg_cost_scale (FINE_STEPS, fraction));
}

CgId
cg_stacks_intern (CgStacks *self, CgSpan text)
{
  return intern (self->symbols, text);
}

CgId
cg_stacks_add_function (CgStacks *self, CgSpan name, CgId file, CgId object)
{
  return cg_symbols_add_function (self->symbols, intern (self->symbols, name), file, object);
}

void
cg_stacks_push (CgStacks *self, CgStackTop *top, CgContextKind kind, CgId function, CgId file,
                guint32 line)
{
  const CgContext context = { top->context, function, top->file, top->line,
                              .kind = top->context != CG_NONE ? kind : CG_CONTEXT_FRAME };

  *top = (CgStackTop){ cg_builder_add_context (self->builder, &context), function,
                       line > 0 ? file : CG_EMPTY_STRING, line };
}

CgId
cg_stacks_find_leaf (CgStacks *self, const CgStackTop *top)
{
  CgContext leaf = { top->context, top->function, top->file, top->line,
                     .kind = CG_CONTEXT_STATEMENT };

  if (top->context == CG_NONE)
    {
      leaf.function =
          cg_stacks_add_function (self, cg_span_of ("[unknown]"), CG_EMPTY_STRING, CG_EMPTY_STRING);
      leaf.kind = CG_CONTEXT_FRAME;
    }
  else if (top->line == 0)
    return top->context;
  return cg_builder_add_context (self->builder, &leaf);
}

CgId
cg_stacks_find_labelled_leaf (CgStacks *self, const CgStackTop *top, CgSpan labels)
{
  CgContext context = { .parent = top->context, .kind = CG_CONTEXT_LABELS };
  CgId n_contexts;

  if (labels.start == labels.end)
    return cg_stacks_find_leaf (self, top);
  if (top->context == CG_NONE)
    context.parent = cg_stacks_find_leaf (self, top);
  context.function =
      cg_profile_get_contexts (cg_builder_get_profile (self->builder), &n_contexts)[context.parent]
          .function;
  context.file = intern (self->symbols, labels);
  context.parent = cg_builder_add_context (self->builder, &context);
  context.file = top->line > 0 ? top->file : self->symbols->functions.items[context.function].file;
  context.line = top->line;
  context.kind = CG_CONTEXT_STATEMENT;
  return cg_builder_add_context (self->builder, &context);
}

static inline gboolean
match_cell (gconstpointer table, CgId row, gconstpointer data)
{
  const Cell *a = (const Cell *) table + row;
  const Cell *b = data;

  return a->context == b->context && a->track == b->track && a->event == b->event;
}

void
cg_stacks_add (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost, CgCost count)
{
  const Cell key = { track, context, event, MAX (cost, -CG_COST_MAX), count };
  const guint32 hash = cg_hash_words (cg_id_pair (track, context), event);
  const CgId row = cg_index_find (&self->index, hash, match_cell, self->cells.items, &key);

  if (row == CG_NONE)
    {
      cg_index_insert (&self->index, hash, (CgId) self->cells.length);
      cg_vector_push (&self->cells, key);
      return;
    }
  self->cells.items[row].cost = cg_cost_add (self->cells.items[row].cost, cost);
  self->cells.items[row].count = cg_cost_add (self->cells.items[row].count, count);
}

static inline gboolean
match_log (gconstpointer table, CgId row, gconstpointer data)
{
  const LogKey *a = &((const Log *) table)[row].key;
  const LogKey *b = data;

  return a->track == b->track && a->event == b->event && a->layer == b->layer && a->kind == b->kind
         && a->is_summed == b->is_summed;
}

static CgId
look_up_log (CgStacks *self, const LogKey *key)
{
  const guint32 hash = cg_hash_words (cg_id_pair (key->track, key->event), key->layer);
  CgId log = cg_index_find (&self->log_index, hash, match_log, self->logs.items, key);
  TrackLogs *logs = &self->track_logs.items[key->track];

  if (log != CG_NONE)
    return log;
  log = (CgId) self->logs.length;
  cg_index_insert (&self->log_index, hash, log);
  cg_vector_push (&self->logs, ((Log){ *key, cg_series_new (key->kind, key->event), CG_NONE,
                                       CG_NONE, -CG_TIME_MAX }));
  *(logs->first == CG_NONE ? &logs->first : &self->logs.items[logs->last].next) = log;
  logs->last = log;
  return log;
}

static inline Log *
find_log (CgStacks *self, CgId track, CgId event, CgSeriesKind kind, gboolean is_summed)
{
  TrackLogs *logs = &self->track_logs.items[track];
  const LogKey key = { track, event, kind == CG_SERIES_INTERVALS ? logs->layer : 0, kind,
                       is_summed };

  if (logs->recent == CG_NONE || !match_log (self->logs.items, logs->recent, &key))
    logs->recent = look_up_log (self, &key);
  return &self->logs.items[logs->recent];
}

void
cg_stacks_set_layer (CgStacks *self, CgId track, guint layer)
{
  self->track_logs.items[track].layer = layer;
}

static inline void
log_sample (CgStacks *self, Log *log, CgId context, CgCost cost, CgTime time)
{
  cg_series_add (log->series, time, log->series->event != CG_NONE ? MAX (cost, -CG_COST_MAX) : 1,
                 context);
  self->n_samples++;
}

void
cg_stacks_add_sample (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost,
                      CgTime time)
{
  log_sample (self, find_log (self, track, event, CG_SERIES_SAMPLES, FALSE), context, cost, time);
}

void
cg_stacks_date_sample (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost,
                       CgTime time)
{
  log_sample (self, find_log (self, track, event, CG_SERIES_SAMPLES, TRUE), context, cost, time);
}

void
cg_stacks_add_wait (CgStacks *self, CgId track, CgId context, CgId event, CgTime start, CgTime end)
{
  log_sample (self, find_log (self, track, event, CG_SERIES_WAITS, FALSE), context,
              MAX (cg_time_clamp (end) - cg_time_clamp (start), 0), start);
}

void
cg_stacks_begin_interval (CgStacks *self, CgId track, CgId context, CgId event, CgTime start,
                          CgSpan arguments)
{
  Log *log = find_log (self, track, event, CG_SERIES_INTERVALS, FALSE);

  log->now = MAX (log->now, cg_time_clamp (start));
  cg_vector_push (&log->series->parents, log->open);
  log->open = cg_series_count (log->series);
  log_sample (self, log, context, 0, log->now);
  cg_series_set_arguments (log->series, arguments.start, cg_span_length (arguments));
}

static void
close_interval (Log *log)
{
  log->series->values.items[log->open] = log->now - log->series->times.items[log->open];
  log->open = log->series->parents.items[log->open];
}

void
cg_stacks_end_interval (CgStacks *self, CgId track, CgId event, CgTime end)
{
  Log *log = find_log (self, track, event, CG_SERIES_INTERVALS, FALSE);

  log->now = MAX (log->now, cg_time_clamp (end));
  if (log->open != CG_NONE)
    close_interval (log);
}

gboolean
cg_stacks_check_limits (CgStacks *self, GError **error)
{
  return cg_limit_check (CG_LIMIT_EVENTS, self->events.length, error)
         && cg_limit_check (CG_LIMIT_PARTS, self->tracks.length, error)
         && cg_limit_check (CG_LIMIT_CONTEXTS, self->cells.length, error)
         && cg_samples_check_limit (self->n_samples, error)
         && cg_builder_check_limits (self->builder, error);
}

/* An earlier file may have had the name, with another scale or even another unit. */
static void
publish_event (CgStacks *self, CgId number)
{
  CgProfile *profile = cg_builder_get_profile (self->builder);
  Event *event = &self->events.items[number];
  g_autoptr (GString) name = g_string_new (cg_symbols_get_string (self->event_names, number + 1));
  CgEventType *type;

  do
    {
      const guint n_known = cg_profile_count_events (profile);

      event->id = cg_builder_add_event (self->builder, name->str);
      type = cg_profile_get_event (profile, event->id);
      if (event->id == n_known)
        cg_event_type_set_unit (type, event->unit, event->scale);
      g_string_append_printf (name, "_%s", cg_unit_names[event->unit]);
    }
  while (cg_event_type_get_unit (type) != event->unit);
  event->factor = event->scale / cg_event_type_get_scale (type);
}

static void
use_event (CgStacks *self, CgId number, CgIdVector *columns)
{
  Event *event = &self->events.items[number];

  if (event->column < columns->length && columns->items[event->column] == event->id)
    return;
  event->column = (CgId) columns->length;
  cg_vector_push (columns, event->id);
}

/* Hands a log to the current part, and adds its costs to the part's rows. */
static void
add_series (CgStacks *self, Log *log, CgPart *part, CgId samples, CgSeriesSums *sums)
{
  const CgId event = log->series->event != CG_NONE ? log->series->event : samples;
  CgSeries *series = log->series;

  if (event == CG_NONE || cg_series_count (series) == 0)
    return;
  while (log->open != CG_NONE)
    close_interval (log);
  series->event = self->events.items[event].id;
  if (series->kind == CG_SERIES_SAMPLES && samples != CG_NONE && event != samples)
    series->count_event = self->events.items[samples].id;
  scale_samples (series, self->events.items[event].factor);
  cg_builder_take_series (self->builder, g_steal_pointer (&log->series));
  if (log->key.is_summed)
    return;
  cg_series_sums_add (sums, series, -CG_TIME_MAX, G_MAXINT64);
  cg_series_sums_flush (sums, series, self->builder, cg_part_get_records (part));
}

/* @samples is the event for the track's counts, or CG_NONE. */
static gboolean
add_part (CgStacks *self, CgId number, const CgId *rows, CgId n_rows, CgId samples,
          CgSeriesSums *sums, GError **error)
{
  const CgTrack *track = &self->tracks.items[number];
  g_auto (CgIdVector) columns = { 0 };
  CgPart *part;

  for (CgId i = 0; i < n_rows; i++)
    if (self->cells.items[rows[i]].event != CG_NONE)
      use_event (self, self->cells.items[rows[i]].event, &columns);
  for (CgId i = self->track_logs.items[number].first; i != CG_NONE; i = self->logs.items[i].next)
    if (self->logs.items[i].series->event != CG_NONE)
      use_event (self, self->logs.items[i].series->event, &columns);
  if (samples != CG_NONE)
    use_event (self, samples, &columns);
  part = cg_builder_begin_part (self->builder, columns.items, columns.length);

  for (CgId i = 0; i < n_rows; i++)
    {
      const Cell *cell = &self->cells.items[rows[i]];

      if (samples != CG_NONE)
        cg_builder_add_context_value (self->builder, cell->context, 0,
                                      self->events.items[samples].column, cell->count);
      if (cell->event != CG_NONE)
        cg_builder_add_context_value (
            self->builder, cell->context, track->counting == CG_COUNT_CALLS ? cell->count : 0,
            self->events.items[cell->event].column,
            cg_cost_scale (cell->cost, self->events.items[cell->event].factor));
    }
  for (CgId i = self->track_logs.items[number].first; i != CG_NONE; i = self->logs.items[i].next)
    add_series (self, &self->logs.items[i], part, samples, sums);
  cg_builder_end_part (self->builder);
  if (track->process != NULL)
    cg_part_set_process (part, track->process);
  if (track->label != NULL)
    cg_part_set_label (part, track->label);
  cg_part_set_selected (part, !track->counts_twice);
  cg_part_take_info (
      part, cg_execution_info_copy (track->info != NULL ? track->info : self->common_info));
  return cg_builder_check_limits (self->builder, error);
}

static gboolean
has_cost (CgStacks *self, const CgId *first_rows, gsize track)
{
  for (CgId i = self->track_logs.items[track].first; i != CG_NONE; i = self->logs.items[i].next)
    if (cg_series_count (self->logs.items[i].series) > 0)
      return TRUE;
  return first_rows[track] < first_rows[track + 1];
}

/* Returns the event for sample counts, or CG_NONE if no track has them. */
static CgId
settle_tracks (CgStacks *self, const CgId *first_rows)
{
  gboolean has_selection = FALSE, has_calls = FALSE;
  CgId samples = CG_NONE;

  for (gsize i = 0; i < self->tracks.length; i++)
    if (has_cost (self, first_rows, i))
      {
        has_selection |= !self->tracks.items[i].counts_twice;
        has_calls |= self->tracks.items[i].counting == CG_COUNT_CALLS;
        if (self->tracks.items[i].counting == CG_COUNT_SAMPLES)
          samples = cg_stacks_find_event (self, cg_span_of ("samples"), CG_UNIT_COUNT, 1);
      }
  for (gsize i = 0; !has_selection && i < self->tracks.length; i++)
    self->tracks.items[i].counts_twice = FALSE;
  if (!has_calls)
    cg_builder_set_has_call_counts (self->builder, FALSE);
  return samples;
}

gboolean
cg_stacks_finish (CgStacks *self, GError **error)
{
  g_autofree CgId *keys = NULL;
  g_autofree CgId *first = NULL;
  g_autofree CgId *rows = NULL;
  g_autoptr (CgSeriesSums) sums = NULL;
  CgId samples;

  if (!cg_stacks_check_limits (self, error))
    return FALSE;
  if (self->cells.length == 0 && self->n_samples == 0)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_NO_DATA,
          _ ("The profile holds no samples or timed events. The run may have been too short."));
      return FALSE;
    }
  cg_index_clear (&self->index);
  keys = g_new (CgId, self->cells.length);
  for (gsize i = 0; i < self->cells.length; i++)
    keys[i] = self->cells.items[i].track;
  rows = cg_buckets_fill (keys, (CgId) self->cells.length, (CgId) self->tracks.length, &first);
  samples = settle_tracks (self, first);
  for (CgId event = 0; event < self->events.length; event++)
    publish_event (self, event);
  if (self->n_samples > 0)
    sums = cg_series_sums_new (cg_builder_get_profile (self->builder));
  for (CgId track = 0; track < self->tracks.length; track++)
    if (has_cost (self, first, track)
        && !add_part (self, track, rows + first[track], first[track + 1] - first[track],
                      self->tracks.items[track].counting == CG_COUNT_SAMPLES ? samples : CG_NONE,
                      sums, error))
      return FALSE;
  return TRUE;
}
