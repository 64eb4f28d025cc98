/* Sorts the events of a trace into sources. */
#include "formats/trace/cg-trace-private.h"

#include "base/cg-limits.h"

#include <glib/gi18n.h>

#define MAX_LABEL_BYTES 200
/* Starts the key of a scope, as a digit does that of a source. */
#define SCOPE 's'

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "traceEvents", CG_AT_TRACE_EVENTS },
  { CG_AT_TOP, "beginningOfTime", CG_AT_CLANG_START },
  { CG_AT_TOP, NULL, CG_AT_EVENT },
  { CG_AT_TRACE_EVENTS, NULL, CG_AT_EVENT },
  { CG_AT_EVENT, "id2", CG_AT_EVENT_ID2 },
  { CG_AT_EVENT, "id", CG_AT_EVENT_ID },
  { CG_AT_EVENT, "scope", CG_AT_EVENT_SCOPE },
  { CG_AT_EVENT, "s", CG_AT_EVENT_REACH },
  { CG_AT_EVENT, "sf", CG_AT_EVENT_FRAME },
  { CG_AT_EVENT, "tdur", CG_AT_EVENT_THREAD_DURATION },
  { CG_AT_EVENT, "args", CG_AT_EVENT_ARGUMENTS | CG_JSON_WITH_TEXT },
  { CG_AT_EVENT, "cat", CG_AT_EVENT_CATEGORY },
  { CG_AT_EVENT, "dur", CG_AT_EVENT_DURATION },
  { CG_AT_EVENT, "name", CG_AT_EVENT_NAME },
  { CG_AT_EVENT, "ph", CG_AT_EVENT_PHASE },
  { CG_AT_EVENT, "ts", CG_AT_EVENT_TIME },
  { CG_AT_EVENT, "tid", CG_AT_EVENT_TID },
  { CG_AT_EVENT, "pid", CG_AT_EVENT_PID },
  { CG_AT_EVENT_ID2, "local", CG_AT_EVENT_ID },
  { CG_AT_EVENT_ID2, "global", CG_AT_EVENT_GLOBAL_ID },
  { CG_AT_EVENT_ARGUMENTS, "data", CG_AT_EVENT_DATA },
  { CG_AT_EVENT_ARGUMENTS, "name", CG_AT_EVENT_LABEL },
  { CG_AT_EVENT_ARGUMENTS, "detail", CG_AT_EVENT_DETAIL },
  /* In a V8 profile, the same array holds numbers. */
  { CG_AT_V8_SAMPLES, cg_json_each_object, CG_AT_STACK_SAMPLE },
  { CG_AT_STACK_SAMPLE, "sf", CG_AT_EVENT_FRAME },
  { CG_AT_STACK_SAMPLE, "ts", CG_AT_EVENT_TIME },
  { CG_AT_STACK_SAMPLE, "tid", CG_AT_EVENT_TID },
  { CG_AT_STACK_SAMPLE, "pid", CG_AT_EVENT_PID },
  { CG_AT_STACK_SAMPLE, "weight", CG_AT_EVENT_WEIGHT },
  { 0 },
};

CgTrace *
cg_trace_new (CgStacks *stacks, CgRepairs *repairs, CgV8 *chunk)
{
  CgTrace *self = g_new0 (CgTrace, 1);

  self->stacks = stacks;
  self->repairs = repairs;
  self->chunk = chunk;
  self->interval_reader = cg_interval_reader_new (stacks, repairs);
  self->frames = cg_stack_frames_new (stacks, repairs);
  self->keys = cg_symbols_new ();
  self->words = cg_symbols_new ();
  self->event.clock.nanoseconds = 1000;
  self->max_sources = 2 * cg_limit_get (CG_LIMIT_PARTS);
  self->last_thread = CG_NONE;
  self->end_of_time = -CG_TIME_MAX;
  cg_vector_push (&self->source_of_key, CG_NONE);
  return self;
}

void
cg_trace_free (CgTrace *self)
{
  for (gsize i = 0; i < self->sources.length; i++)
    {
      cg_intervals_clear (&self->sources.items[i].intervals);
      cg_vector_clear (&self->sources.items[i].samples);
      g_clear_pointer (&self->sources.items[i].profile, cg_v8_free);
      g_clear_pointer (&self->sources.items[i].moments, cg_moments_unref);
    }
  cg_interval_reader_free (self->interval_reader);
  cg_stack_frames_free (self->frames);
  cg_trace_event_clear (&self->event);
  cg_symbols_unref (self->keys);
  cg_symbols_unref (self->words);
  cg_vector_clear (&self->sources);
  cg_vector_clear (&self->source_of_key);
  cg_vector_clear (&self->key);
  g_free (self);
}

static inline CgSpan
get (const CgTrace *self, guint stop)
{
  return cg_trace_event_get (&self->event, stop);
}

static CgId
intern_word (CgTrace *self, CgSpan text)
{
  return cg_symbols_intern (self->words, text.start,
                            strnlen (text.start, MIN (cg_span_length (text), MAX_LABEL_BYTES)));
}

/* Returns the number of the key that these words make. A new one has no source yet. */
static inline CgId
find_key (CgTrace *self, char initial, const CgSpan *words, gsize n_words)
{
  CgId key;

  self->key.length = 0;
  cg_vector_push (&self->key, (guint8) initial);
  for (gsize i = 0; i < n_words; i++)
    {
      guint8 *out = cg_vector_extend (&self->key, cg_span_length (words[i]) + 1);

      for (const char *p = words[i].start; p < words[i].end; p++)
        *out++ = *p != '\0' ? (guint8) *p : ' ';
      *out = '\n';
    }
  key = cg_symbols_intern (self->keys, (const char *) self->key.items, self->key.length);
  if (key == self->source_of_key.length)
    cg_vector_push (&self->source_of_key, CG_NONE);
  return key;
}

static void
start_source (CgTrace *self, CgId key, CgSourceKind kind, CgSpan pid, CgSpan group)
{
  self->source_of_key.items[key] = (CgId) self->sources.length;
  cg_vector_push (&self->sources,
                  ((CgTraceSource){ kind, intern_word (self, pid), intern_word (self, group),
                                    .intervals.may_overlap = kind == CG_SOURCE_ASYNCHRONOUS }));
}

/* A source in the process of the event at hand. It is lent until the next is made. */
static CgTraceSource *
find_source (CgTrace *self, CgSourceKind kind, CgSpan group)
{
  const CgSpan words[] = { kind != CG_SOURCE_GLOBAL ? get (self, CG_AT_EVENT_PID) : cg_span_of (""),
                           group };
  const CgId key = find_key (self, (char) ('0' + kind), words, G_N_ELEMENTS (words));

  if (self->source_of_key.items[key] == CG_NONE)
    start_source (self, key, kind, words[0], group);
  return &self->sources.items[self->source_of_key.items[key]];
}

static inline gboolean
is_word (const CgTrace *self, CgId word, guint stop)
{
  const char *letters = cg_symbols_get_string (self->words, word);
  CgSpan text = get (self, stop);

  while (text.start < text.end && *letters != '\0' && *letters == *text.start)
    letters++, text.start++;
  return text.start == text.end && *letters == '\0';
}

static CgTraceSource *
find_thread (CgTrace *self, CgSourceKind kind)
{
  CgTraceSource *last =
      self->last_thread != CG_NONE ? &self->sources.items[self->last_thread] : NULL;

  /* Most events are of the same thread as the one before. */
  if (last == NULL || last->kind != kind || !is_word (self, last->group, CG_AT_EVENT_TID)
      || !is_word (self, last->pid, CG_AT_EVENT_PID))
    last = find_source (self, kind, get (self, CG_AT_EVENT_TID));
  self->last_thread = (CgId) (last - self->sources.items);
  return last;
}

/* Spans are paired within their category, scope and id, and within their process unless the id is
 * global. All of one scope belong to the process that came first. */
static CgTraceSource *
find_scope (CgTrace *self, guint32 *scope)
{
  const gboolean is_global = cg_span_length (get (self, CG_AT_EVENT_GLOBAL_ID)) > 0;
  const CgSpan words[] = { get (self, CG_AT_EVENT_CATEGORY), get (self, CG_AT_EVENT_SCOPE),
                           get (self, CG_AT_EVENT_GLOBAL_ID), get (self, CG_AT_EVENT_ID),
                           get (self, CG_AT_EVENT_PID) };

  *scope = find_key (self, SCOPE, words, is_global ? 3 : G_N_ELEMENTS (words));
  if (self->source_of_key.items[*scope] == CG_NONE)
    {
      const CgTraceSource *source = find_source (self, CG_SOURCE_ASYNCHRONOUS, words[0]);

      self->source_of_key.items[*scope] = (CgId) (source - self->sources.items);
    }
  return &self->sources.items[self->source_of_key.items[*scope]];
}

static CgId
keep_arguments (CgTrace *self)
{
  if (self->event.arguments.length == 0)
    return 0;
  return cg_interval_reader_keep_arguments (
      self->interval_reader, cg_stacks_intern (self->stacks, get (self, CG_AT_EVENT_DETAIL)),
      cg_span_of_bytes (&self->event.arguments));
}

static CgId
add_function (CgTrace *self, CgId name)
{
  return cg_symbols_add_function (cg_builder_get_symbols (self->repairs->builder), name,
                                  CG_EMPTY_STRING, CG_EMPTY_STRING);
}

static int
get_quoted_length (CgSpan name)
{
  return (int) MIN (cg_span_length (name), MAX_LABEL_BYTES);
}

static void
add_complete_event (CgTrace *self)
{
  const CgTraceEvent *event = &self->event;
  const CgSpan name = get (self, CG_AT_EVENT_NAME);
  const CgTime duration =
      event->duration != CG_COST_UNKNOWN ? event->duration : event->thread_duration;
  const CgInterval interval = { event->time,
                                cg_time_clamp (cg_cost_add (event->time, MAX (duration, 0))),
                                add_function (self, cg_stacks_intern (self->stacks, name)),
                                keep_arguments (self), .line = event->line };
  const gboolean is_total = event->time == 0 && cg_span_starts_with (name, "Total ");

  if (duration < 0)
    cg_repairs_add (self->repairs, event->line, _ ("“%.*s” has no valid duration, and gets none"),
                    get_quoted_length (name), name.start);
  else if (interval.end - interval.start < duration)
    cg_repairs_add (self->repairs, event->line,
                    _ ("“%.*s” lasts longer than times can hold, and is cut"),
                    get_quoted_length (name), name.start);
  else if (event->duration == CG_COST_UNKNOWN)
    cg_repairs_add (self->repairs, event->line,
                    _ ("“%.*s” has no duration, and gets that of its CPU time"),
                    get_quoted_length (name), name.start);
  self->end_of_time = MAX (self->end_of_time, interval.end);
  cg_intervals_add (&find_thread (self, is_total ? CG_SOURCE_TOTALS : CG_SOURCE_THREAD)->intervals,
                    self->interval_reader, &interval);
}

/* clang 19 writes the time in a header as an asynchronous span, though its thread spends it. */
static gboolean
is_clang_header (const CgTrace *self)
{
  return cg_span_is (get (self, CG_AT_EVENT_CATEGORY), "Source")
         && cg_span_is (get (self, CG_AT_EVENT_NAME), "Source");
}

static void
add_mark (CgTrace *self, gboolean is_start, gboolean is_asynchronous)
{
  const CgId name = cg_stacks_intern (self->stacks, get (self, CG_AT_EVENT_NAME));
  CgMark mark = { self->event.time, is_start ? add_function (self, name) : CG_NONE, name,
                  .arguments = keep_arguments (self), .line = self->event.line };
  CgTraceSource *source;

  if (is_asynchronous && !is_clang_header (self))
    source = find_scope (self, &mark.scope);
  else
    {
      source = find_thread (self, CG_SOURCE_THREAD);
      if (!is_asynchronous && cg_span_length (get (self, CG_AT_EVENT_ID)) > 0)
        mark.tag = intern_word (self, get (self, CG_AT_EVENT_ID));
    }
  cg_vector_push (&source->intervals.marks, mark);
}

static void
add_instant (CgTrace *self)
{
  const CgSpan reach = get (self, CG_AT_EVENT_REACH), name = get (self, CG_AT_EVENT_NAME);
  CgTraceSource *source =
      cg_span_is (reach, "g")   ? find_source (self, CG_SOURCE_GLOBAL, cg_span_of (""))
      : cg_span_is (reach, "p") ? find_source (self, CG_SOURCE_PROCESS, cg_span_of (""))
                                : find_thread (self, CG_SOURCE_THREAD);
  CgByteVector *label = &self->key;

  label->length = 0;
  for (int i = 0; i < get_quoted_length (name); i++)
    cg_vector_push (label, MAX ((guint8) name.start[i], ' '));
  if (self->event.arguments.length > 0)
    cg_vector_push (label, '\n');
  cg_vector_append (label, &self->event.arguments);
  if (source->moments == NULL)
    source->moments = cg_moments_new (CG_MOMENTS_INSTANTS, "", CG_UNIT_COUNT);
  cg_moments_add_instant (source->moments, self->event.time, (const char *) label->items,
                          label->length);
}

static void
add_reading (CgTrace *self, CgSpan series, double value)
{
  const CgSpan name = get (self, CG_AT_EVENT_NAME), id = get (self, CG_AT_EVENT_ID);
  const gboolean is_plain = cg_span_is (series, "value") || cg_span_equal (series, name);
  char label[MAX_LABEL_BYTES];
  CgTraceSource *source;

  g_snprintf (label, sizeof label, "%.*s%s%.*s%s%.*s", get_quoted_length (name), name.start,
              cg_span_length (id) > 0 ? " " : "", get_quoted_length (id), id.start,
              is_plain ? "" : ": ", is_plain ? 0 : get_quoted_length (series), series.start);
  source = find_source (self, CG_SOURCE_COUNTER, cg_span_of (label));
  if (source->moments == NULL)
    source->moments = cg_moments_new (CG_MOMENTS_COUNTER, "", CG_UNIT_COUNT);
  cg_moments_add_reading (source->moments, self->event.time, value);
}

/* Each argument that is a number is a series of the counter. */
static void
add_readings (CgTrace *self)
{
  const CgSpan text = cg_span_of_bytes (&self->event.arguments);

  for (const char *line = text.start, *end; line < text.end; line = end + 1)
    {
      const char *newline = memchr (line, '\n', (gsize) (text.end - line));
      const char *blank;
      CgDecimal number;

      end = newline != NULL ? newline : text.end;
      blank = memrchr (line, ' ', (gsize) (end - line));
      if (blank != NULL && blank > line && blank[-1] == ':'
          && cg_decimal_parse ((CgSpan){ blank + 1, end }, &number))
        add_reading (self, (CgSpan){ line, blank - 1 },
                     (double) number.whole + (double) number.billionths / CG_BILLION);
    }
}

static void
add_stack_sample (CgTrace *self)
{
  const CgStackSample sample = { self->event.time, self->event.weight,
                                 cg_stack_frames_find (self->frames, get (self, CG_AT_EVENT_FRAME)),
                                 self->event.line };
  CgTraceSource *source;

  if (cg_span_length (get (self, CG_AT_EVENT_FRAME)) == 0)
    return;
  self->was_found = TRUE;
  source = find_thread (self, CG_SOURCE_STACKS);
  cg_vector_push (&source->samples, sample);
}

/* Chunks are joined by their process and id. A "Profile" that comes again starts another profile,
 * and a "CpuProfile" is whole. */
static void
add_v8_chunk (CgTrace *self)
{
  const gboolean is_whole = cg_span_is (get (self, CG_AT_EVENT_NAME), "CpuProfile");
  const CgSpan words[] = { get (self, CG_AT_EVENT_PID), get (self, CG_AT_EVENT_ID) };
  const CgId key = find_key (self, is_whole ? 'w' : 'c', words, G_N_ELEMENTS (words));
  const CgId known = self->source_of_key.items[key];
  CgTraceSource *source;

  if (known == CG_NONE || is_whole
      || (cg_v8_has_start (self->chunk) && cg_v8_has_start (self->sources.items[known].profile)))
    {
      start_source (self, key, CG_SOURCE_V8, words[0],
                    is_whole ? get (self, CG_AT_EVENT_TID) : cg_span_of (""));
      cg_vector_last (&self->sources).profile = cg_v8_new (self->stacks, self->repairs);
    }
  source = &self->sources.items[self->source_of_key.items[key]];
  cg_v8_move (self->chunk, source->profile, self->event.time);
}

static void
add_name (CgTrace *self)
{
  const CgSpan key = get (self, CG_AT_EVENT_NAME);
  const CgId label = intern_word (self, get (self, CG_AT_EVENT_LABEL));

  if (cg_span_is (key, "process_name"))
    find_source (self, CG_SOURCE_PROCESS, cg_span_of (""))->label = label;
  else if (cg_span_is (key, "thread_name"))
    find_thread (self, CG_SOURCE_THREAD)->label = label;
}

static gboolean
is_one_of (char phase, const char *phases)
{
  return phase != '\0' && strchr (phases, phase) != NULL;
}

static void
add_timed_event (CgTrace *self, char phase)
{
  self->end_of_time = MAX (self->end_of_time, self->event.time);
  if (phase == 'X')
    add_complete_event (self);
  else if (is_one_of (phase, "BEbeSF"))
    add_mark (self, is_one_of (phase, "BbS"), phase != 'B' && phase != 'E');
  else if (is_one_of (phase, "iIRn"))
    add_instant (self);
  else if (phase == 'C')
    add_readings (self);
  else if (phase == 'P')
    add_stack_sample (self);
}

static void
end_event (CgTrace *self)
{
  const CgSpan text = get (self, CG_AT_EVENT_PHASE), name = get (self, CG_AT_EVENT_NAME);
  const char phase = (char) (cg_span_length (text) == 1 ? *text.start : '\0');

  self->was_found |= phase != '\0';
  if (self->sources.length > self->max_sources)
    return;
  if (self->event.has_data
      && (cg_v8_was_found (self->chunk) || (phase == 'P' && cg_v8_has_start (self->chunk))))
    add_v8_chunk (self);
  else if (self->event.has_data)
    cg_v8_move (self->chunk, NULL, 0);

  if (phase == 'M')
    add_name (self);
  else if (phase != '\0' && self->event.time != CG_COST_UNKNOWN)
    add_timed_event (self, phase);
  else if (is_one_of (phase, "XBEbeSF"))
    cg_repairs_add_loss (self->repairs, self->event.line, _ ("“%.*s” has no time, and is left out"),
                         get_quoted_length (name), name.start);
  else if (phase == '\0' && self->event.time != CG_COST_UNKNOWN && self->was_found)
    cg_repairs_add_loss (self->repairs, self->event.line,
                         _ ("“%.*s” does not say its kind in “ph”, and is left out"),
                         get_quoted_length (name), name.start);
}

static void
take (gpointer data, const CgJsonValue *value)
{
  CgTrace *self = data;

  if (value->stop >= CG_AT_EVENT_PHASE)
    cg_trace_event_take (&self->event, value);
  else if (value->stop == CG_AT_TRACE_EVENTS)
    self->was_found = TRUE;
  else if (value->stop == CG_AT_CLANG_START)
    cg_interval_reader_expect_inner_first (self->interval_reader);
  else if (value->token == CG_JSON_OPEN)
    cg_trace_event_begin (&self->event, value->line);
  else if (value->token == CG_JSON_CLOSE && value->stop == CG_AT_EVENT)
    end_event (self);
  else if (value->token == CG_JSON_CLOSE)
    add_stack_sample (self);
}

CgJsonListener
cg_trace_listen (CgTrace *self)
{
  return (CgJsonListener){ routes, take, self };
}

CgJsonListener
cg_trace_listen_for_frames (CgTrace *self)
{
  return cg_stack_frames_listen (self->frames);
}

gboolean
cg_trace_was_found (const CgTrace *self)
{
  return self->was_found;
}
