#include "formats/json/cg-trace.h"

#include "formats/json/cg-json-stops.h"
#include "formats/stacks/cg-intervals.h"

#include <glib/gi18n.h>

#define MAX_LABEL_BYTES 200

typedef enum
{
  THREAD,
  TOTAL, /* clang's sums, each on a thread of its own */
  ASYNCHRONOUS,
  SAMPLED,
  PROCESS, /* only holds a name */
} Kind;

/* Events that nest in each other. Its key is the string of the same number, counted from 1. */
typedef struct
{
  Kind kind;
  CgId pid;   /* these three are strings of `words` */
  CgId group; /* the tid, or a category */
  CgId label;
  CgIntervals timeline;
  CgV8 *samples; /* may be NULL */
} Lane;

typedef struct
{
  CgByteVector texts[CG_AT_EVENT_DETAIL - CG_AT_EVENT_PHASE + 1];
  CgCost
      times[CG_AT_EVENT_THREAD_DURATION - CG_AT_EVENT_TIME + 1]; /* CG_COST_UNKNOWN if not given */
  gboolean has_data;
} Event;

struct _CgTrace
{
  CgStacks *stacks;
  CgV8 *chunk;
  gboolean was_found;
  CgSymbols *keys;
  CgSymbols *words;
  CG_VECTOR (Lane) lanes;
  CgByteVector key;
  Event event;
  CgCost end_of_time;
  gsize n_invalid;
};

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "traceEvents", CG_AT_TRACE_EVENTS },
  { CG_AT_TOP, NULL, CG_AT_EVENT },
  { CG_AT_TRACE_EVENTS, NULL, CG_AT_EVENT },
  { CG_AT_EVENT, "id2", CG_AT_EVENT_ID2 },
  { CG_AT_EVENT, "id", CG_AT_EVENT_ID },
  { CG_AT_EVENT, "tdur", CG_AT_EVENT_THREAD_DURATION },
  { CG_AT_EVENT, "args", CG_AT_EVENT_ARGUMENTS },
  { CG_AT_EVENT, "cat", CG_AT_EVENT_CATEGORY },
  { CG_AT_EVENT, "dur", CG_AT_EVENT_DURATION },
  { CG_AT_EVENT, "name", CG_AT_EVENT_NAME },
  { CG_AT_EVENT, "ph", CG_AT_EVENT_PHASE },
  { CG_AT_EVENT, "ts", CG_AT_EVENT_TIME },
  { CG_AT_EVENT, "tid", CG_AT_EVENT_TID },
  { CG_AT_EVENT, "pid", CG_AT_EVENT_PID },
  { CG_AT_EVENT_ID2, "local", CG_AT_EVENT_ID },
  { CG_AT_EVENT_ID2, "global", CG_AT_EVENT_ID },
  { CG_AT_EVENT_ARGUMENTS, "name", CG_AT_EVENT_LABEL },
  { CG_AT_EVENT_ARGUMENTS, "detail", CG_AT_EVENT_DETAIL },
  { CG_AT_EVENT_ARGUMENTS, "data", CG_AT_EVENT_DATA },
  { 0 },
};

CgTrace *
cg_trace_new (CgStacks *stacks, CgV8 *chunk)
{
  CgTrace *self = g_new0 (CgTrace, 1);

  self->stacks = stacks;
  self->chunk = chunk;
  self->keys = cg_symbols_new ();
  self->words = cg_symbols_new ();
  self->end_of_time = -CG_COST_MAX;
  for (gsize i = 0; i < G_N_ELEMENTS (self->event.texts); i++)
    cg_vector_reserve (&self->event.texts[i], 1);
  return self;
}

void
cg_trace_free (CgTrace *self)
{
  for (gsize i = 0; i < self->lanes.length; i++)
    {
      cg_intervals_clear (&self->lanes.items[i].timeline);
      g_clear_pointer (&self->lanes.items[i].samples, cg_v8_free);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (self->event.texts); i++)
    cg_vector_clear (&self->event.texts[i]);
  cg_symbols_unref (self->keys);
  cg_symbols_unref (self->words);
  cg_vector_clear (&self->lanes);
  cg_vector_clear (&self->key);
  g_free (self);
}

static inline CgSpan
get_text (const CgTrace *self, guint stop)
{
  const CgByteVector *text = &self->event.texts[stop - CG_AT_EVENT_PHASE];

  return (CgSpan){ (const char *) text->items, (const char *) text->items + text->length };
}

static inline CgCost
get_time (const CgTrace *self, guint stop)
{
  return self->event.times[stop - CG_AT_EVENT_TIME];
}

static CgId
intern_word (CgTrace *self, CgSpan text)
{
  return cg_symbols_intern (self->words, text.start,
                            strnlen (text.start, MIN (cg_span_length (text), MAX_LABEL_BYTES)));
}

static inline void
extend_key (CgTrace *self, CgSpan text)
{
  guint8 *out = cg_vector_extend (&self->key, cg_span_length (text) + 1);

  for (const char *p = text.start; p < text.end; p++)
    *out++ = *p != '\0' ? (guint8) *p : ' ';
  *out = '\n';
}

/* The lane of the event at hand. */
static Lane *
find_lane (CgTrace *self, Kind kind)
{
  const CgSpan group = kind <= TOTAL          ? get_text (self, CG_AT_EVENT_TID)
                       : kind == ASYNCHRONOUS ? get_text (self, CG_AT_EVENT_CATEGORY)
                                              : cg_span_of ("");
  CgId lane;

  self->key.length = 0;
  cg_vector_push (&self->key, (guint8) ('0' + kind));
  extend_key (self, get_text (self, CG_AT_EVENT_PID));
  extend_key (self, group);
  if (kind == ASYNCHRONOUS || kind == SAMPLED)
    extend_key (self, get_text (self, CG_AT_EVENT_ID));
  lane = cg_symbols_intern (self->keys, (const char *) self->key.items, self->key.length) - 1;
  if (lane == self->lanes.length)
    cg_vector_push (&self->lanes,
                    ((Lane){ kind, intern_word (self, get_text (self, CG_AT_EVENT_PID)),
                             .group = intern_word (self, group) }));
  return &self->lanes.items[lane];
}

static void
add_interval (CgTrace *self, char phase)
{
  const CgSpan name = get_text (self, CG_AT_EVENT_NAME);
  const CgCost start = get_time (self, CG_AT_EVENT_TIME);
  const CgCost duration = get_time (self, get_time (self, CG_AT_EVENT_DURATION) != CG_COST_UNKNOWN
                                              ? CG_AT_EVENT_DURATION
                                              : CG_AT_EVENT_THREAD_DURATION);
  CgInterval interval = { start, start, CG_NONE, CG_EMPTY_STRING };
  CgIntervals *timeline;

  if (start == CG_COST_UNKNOWN)
    {
      self->n_invalid++;
      return;
    }
  if (phase != 'E' && phase != 'e' && phase != 'F')
    {
      interval.function =
          cg_stacks_add_function (self->stacks, name, CG_EMPTY_STRING, CG_EMPTY_STRING);
      interval.detail = cg_stacks_intern (self->stacks, get_text (self, CG_AT_EVENT_DETAIL));
    }
  if (phase == 'X' && duration > 0)
    interval.end = cg_cost_add (start, duration);
  self->end_of_time = MAX (self->end_of_time, interval.end);
  timeline = &find_lane (self, phase != 'X' && phase != 'B' && phase != 'E' ? ASYNCHRONOUS
                               : phase == 'X' && start == 0 && cg_span_starts_with (name, "Total ")
                                   ? TOTAL
                                   : THREAD)
                  ->timeline;
  cg_vector_push (phase == 'X' ? &timeline->intervals : &timeline->marks, interval);
}

static void
add_name (CgTrace *self)
{
  const gboolean is_process = cg_span_is (get_text (self, CG_AT_EVENT_NAME), "process_name");

  if (is_process || cg_span_is (get_text (self, CG_AT_EVENT_NAME), "thread_name"))
    find_lane (self, is_process ? PROCESS : THREAD)->label =
        intern_word (self, get_text (self, CG_AT_EVENT_LABEL));
}

static void
end_event (CgTrace *self)
{
  const CgSpan text = get_text (self, CG_AT_EVENT_PHASE);
  const char *phase = cg_span_length (text) == 1 ? text.start : "?";
  Lane *lane = NULL;

  self->was_found |= *phase != '?';
  if (self->event.has_data && cg_v8_was_found (self->chunk))
    lane = find_lane (self, SAMPLED);
  if (lane != NULL && lane->samples == NULL)
    lane->samples = cg_v8_new (self->stacks);
  if (self->event.has_data)
    cg_v8_move (self->chunk, lane != NULL ? lane->samples : NULL);

  if (*phase != '\0' && strchr ("XBEbeSF", *phase) != NULL)
    add_interval (self, *phase);
  else if (*phase == 'M')
    add_name (self);
  else
    self->end_of_time = MAX (self->end_of_time, get_time (self, CG_AT_EVENT_TIME));
}

static void
take (gpointer data, guint stop, CgJsonToken token, CgSpan text)
{
  CgTrace *self = data;
  Event *event = &self->event;

  if (stop >= CG_AT_EVENT_PHASE && stop <= CG_AT_EVENT_DETAIL)
    {
      CgByteVector *copy = &event->texts[stop - CG_AT_EVENT_PHASE];

      copy->length = 0;
      memcpy (cg_vector_extend (copy, cg_span_length (text)), text.start, cg_span_length (text));
    }
  else if (stop >= CG_AT_EVENT_TIME && stop <= CG_AT_EVENT_THREAD_DURATION && text.start < text.end
           && (cg_is_digit (*text.start) || *text.start == '-'))
    event->times[stop - CG_AT_EVENT_TIME] = cg_json_scan_integer (text, 3);
  else if (stop == CG_AT_EVENT && token == CG_JSON_OPEN)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (event->texts); i++)
        event->texts[i].length = 0;
      for (gsize i = 0; i < G_N_ELEMENTS (event->times); i++)
        event->times[i] = CG_COST_UNKNOWN;
      event->has_data = FALSE;
    }
  else if (stop == CG_AT_EVENT && token == CG_JSON_CLOSE)
    end_event (self);
  else
    {
      event->has_data |= stop == CG_AT_EVENT_DATA;
      self->was_found |= stop == CG_AT_TRACE_EVENTS;
    }
}

CgJsonListener
cg_trace_listen (CgTrace *self)
{
  return (CgJsonListener){ routes, take, self };
}

gboolean
cg_trace_was_found (const CgTrace *self)
{
  return self->was_found;
}

static char *
dup_label (const CgTrace *self, const Lane *lane)
{
  const char *group = cg_symbols_get_string (self->words, lane->group);

  if (lane->label != CG_EMPTY_STRING)
    return g_strdup (cg_symbols_get_string (self->words, lane->label));
  if (lane->kind == THREAD)
    return g_strdup_printf (_ ("Thread %s"), group);
  if (lane->kind == ASYNCHRONOUS)
    return g_strdup_printf (_ ("Asynchronous: %s"), group);
  return g_strdup (lane->kind == TOTAL ? _ ("Totals") : _ ("JavaScript samples"));
}

static void
set_id (CgExecutionInfo *info, CgInfoField field, const char *text)
{
  gint64 id;

  if (g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, &id, NULL))
    cg_execution_info_set (info, field, g_variant_new_int64 (id));
}

/* @process_names has one for each word, or is NULL if there is one process only. */
static CgId
find_track (CgTrace *self, const Lane *lane, const CgId *process_names)
{
  const char *pid = cg_symbols_get_string (self->words, lane->pid);
  g_autofree char *key =
      g_strdup_printf ("%d %u %u", lane->kind, lane->pid, lane->kind != TOTAL ? lane->group : 0);
  const CgId id = cg_stacks_find_track (self->stacks, cg_span_of (key));
  CgTrack *track = cg_stacks_get_track (self->stacks, id);
  g_autofree char *label = track->label == NULL ? dup_label (self, lane) : NULL;

  if (label == NULL)
    return id;
  track->label = process_names == NULL
                     ? g_steal_pointer (&label)
                     : g_strdup_printf ("%s: %s",
                                        cg_symbols_get_string (
                                            self->words, process_names[lane->pid] != CG_EMPTY_STRING
                                                             ? process_names[lane->pid]
                                                             : lane->pid),
                                        label);
  track->counting = lane->kind == SAMPLED ? CG_COUNT_SAMPLES : CG_COUNT_CALLS;
  /* PyTorch puts one interval over the whole run there. */
  track->counts_twice = lane->kind != THREAD || g_str_equal (pid, "Spans");
  set_id (cg_stacks_get_info (self->stacks, id), CG_INFO_PID, pid);
  if (lane->kind == THREAD)
    set_id (cg_stacks_get_info (self->stacks, id), CG_INFO_THREAD,
            cg_symbols_get_string (self->words, lane->group));
  return id;
}

static gboolean
is_empty (const Lane *lane)
{
  return lane->samples == NULL
         && lane->timeline.intervals.length + lane->timeline.marks.length == 0;
}

static CgId *
dup_process_names (const CgTrace *self)
{
  g_autofree CgId *names = g_new0 (CgId, cg_symbols_count_strings (self->words));
  gboolean has_several = FALSE;
  CgId pid = CG_NONE;

  for (gsize i = 0; i < self->lanes.length; i++)
    if (self->lanes.items[i].kind == PROCESS)
      names[self->lanes.items[i].pid] = self->lanes.items[i].label;
    else if (!is_empty (&self->lanes.items[i]))
      {
        has_several |= pid != CG_NONE && pid != self->lanes.items[i].pid;
        pid = self->lanes.items[i].pid;
      }
  return has_several ? g_steal_pointer (&names) : NULL;
}

gboolean
cg_trace_finish (CgTrace *self, GCancellable *cancellable, GError **error)
{
  CgBuilder *builder = cg_stacks_get_builder (self->stacks);
  const CgId event =
      cg_stacks_find_event (self->stacks, cg_span_of ("time"), CG_UNIT_SECONDS, 1e-9);
  g_autofree CgId *process_names = dup_process_names (self);
  gsize n_clipped = 0;

  for (Kind kind = THREAD; kind < PROCESS; kind++)
    for (gsize i = 0; i < self->lanes.length; i++)
      {
        Lane *lane = &self->lanes.items[i];
        const CgId track = lane->kind == kind && !is_empty (lane)
                               ? find_track (self, lane, process_names)
                               : CG_NONE;

        if (track == CG_NONE)
          continue;
        n_clipped +=
            cg_intervals_flush (&lane->timeline, self->stacks, track, event, self->end_of_time);
        if ((lane->samples != NULL && !cg_v8_flush (lane->samples, track, error))
            || !cg_stacks_check_limits (self->stacks, error)
            || g_cancellable_set_error_if_cancelled (cancellable, error))
          return FALSE;
      }
  if (self->n_invalid > 0)
    cg_builder_warn (builder, 0,
                     ngettext ("%zu event without a time is left out",
                               "%zu events without a time are left out", self->n_invalid),
                     self->n_invalid);
  if (n_clipped > 0)
    cg_builder_warn (
        builder, 0,
        ngettext ("%zu event outlasts the one that it starts in, and is cut at that one’s end",
                  "%zu events outlast the ones that they start in, and are cut at their ends",
                  n_clipped),
        n_clipped);
  return TRUE;
}
