#include "formats/stacks/cg-stacks.h"

#include "base/cg-buckets.h"
#include "base/cg-error.h"
#include "base/cg-limits.h"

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
      g_clear_pointer (&self->tracks.items[i].info, cg_execution_info_free);
    }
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
    cg_vector_push (&self->tracks, ((CgTrack){ .counting = self->counting }));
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

CgCost
cg_stacks_convert (CgStacks *self, CgId event, CgCost whole, double fraction)
{
  double *scale = &self->events.items[event].scale;

  if (*scale == 1 && fraction == 0)
    return whole;
  for (gsize i = 0; *scale == 1 && i < self->cells.length; i++)
    if (self->cells.items[i].event == event)
      self->cells.items[i].cost = cg_cost_multiply (self->cells.items[i].cost, FINE_STEPS);
  *scale = 1.0 / FINE_STEPS;
  return cg_cost_add (cg_cost_multiply (whole, FINE_STEPS), cg_cost_scale (FINE_STEPS, fraction));
}

CgUnit
cg_unit_parse (CgSpan name, double *scale)
{
  static const struct
  {
    const char *name;
    CgUnit unit;
    double scale;
  } units[] = {
    { "nanoseconds", CG_UNIT_SECONDS, 1e-9 },
    { "microseconds", CG_UNIT_SECONDS, 1e-6 },
    { "milliseconds", CG_UNIT_SECONDS, 1e-3 },
    { "seconds", CG_UNIT_SECONDS, 1 },
    { "bytes", CG_UNIT_BYTES, 1 },
    { "kilobytes", CG_UNIT_BYTES, 1024 },
  };

  *scale = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (cg_span_is (name, units[i].name))
      {
        *scale = units[i].scale;
        return units[i].unit;
      }
  return CG_UNIT_COUNT;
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
                              top->context != CG_NONE ? kind : CG_CONTEXT_FRAME };

  *top = (CgStackTop){ cg_builder_add_context (self->builder, &context), function,
                       line > 0 ? file : CG_EMPTY_STRING, line };
}

CgId
cg_stacks_find_leaf (CgStacks *self, const CgStackTop *top)
{
  CgContext leaf = { top->context, top->function, top->file, top->line, CG_CONTEXT_STATEMENT };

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

gboolean
cg_stacks_check_limits (CgStacks *self, GError **error)
{
  return cg_limit_check (CG_LIMIT_EVENTS, self->events.length, error)
         && cg_limit_check (CG_LIMIT_PARTS, self->tracks.length, error)
         && cg_limit_check (CG_LIMIT_CONTEXTS, self->cells.length, error)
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

/* @samples is the event for the track's counts, or CG_NONE. */
static gboolean
add_part (CgStacks *self, CgId number, const CgId *rows, CgId n_rows, CgId samples, GError **error)
{
  const CgTrack *track = &self->tracks.items[number];
  g_auto (CgIdVector) columns = { 0 };

  CgPart *part;

  for (CgId i = 0; i < n_rows; i++)
    if (self->cells.items[rows[i]].event != CG_NONE)
      use_event (self, self->cells.items[rows[i]].event, &columns);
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
  cg_builder_end_part (self->builder);
  if (track->label != NULL)
    cg_part_set_label (part, track->label);
  cg_part_set_selected (part, !track->counts_twice);
  cg_part_take_info (
      part, cg_execution_info_copy (track->info != NULL ? track->info : self->common_info));
  return cg_builder_check_limits (self->builder, error);
}

/* Returns the event for sample counts, or CG_NONE if no track has them. */
static CgId
settle_tracks (CgStacks *self, const CgId *first_rows)
{
  gboolean has_selection = FALSE, has_calls = FALSE;
  CgId samples = CG_NONE;

  for (gsize i = 0; i < self->tracks.length; i++)
    if (first_rows[i] < first_rows[i + 1])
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
  CgId samples;

  if (!cg_stacks_check_limits (self, error))
    return FALSE;
  if (self->cells.length == 0)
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
  for (CgId track = 0; track < self->tracks.length; track++)
    if (first[track] < first[track + 1]
        && !add_part (self, track, rows + first[track], first[track + 1] - first[track],
                      self->tracks.items[track].counting == CG_COUNT_SAMPLES ? samples : CG_NONE,
                      error))
      return FALSE;
  return TRUE;
}
