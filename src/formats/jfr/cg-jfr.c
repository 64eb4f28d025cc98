#include "formats/jfr/cg-jfr.h"

#include "base/cg-error.h"
#include "formats/jfr/cg-jfr-methods.h"

#include <glib/gi18n.h>

/* The file is held whole, since a method's name depends on its overloads in every chunk. */
#define MAX_BYTES ((gsize) 4095 << 20)

/* A type of the JDK's events that carries cost. */
typedef struct
{
  const char *type;
  const char *event;
  const char *title;
  CgUnit unit;
  gboolean is_stand_in; /* it is read only if no earlier kind fills its event */
  const char *amount;   /* the field, or NULL if each counts 1 */
  const char *thread;
} Kind;

static const Kind kinds[] = {
  { "jdk.ExecutionSample", "samples", NULL, CG_UNIT_COUNT, FALSE, NULL, "sampledThread" },
  { "jdk.CPUTimeSample", "cpu_samples", N_ ("CPU samples"), CG_UNIT_COUNT, FALSE, NULL,
    "eventThread" },
  { "jdk.ObjectAllocationSample", "allocated", N_ ("Allocated memory"), CG_UNIT_BYTES, FALSE,
    "weight", "eventThread" },
  { "jdk.ObjectAllocationInNewTLAB", "allocated", N_ ("Allocated memory"), CG_UNIT_BYTES, TRUE,
    "tlabSize", "eventThread" },
  { "jdk.ObjectAllocationOutsideTLAB", "allocated", N_ ("Allocated memory"), CG_UNIT_BYTES, TRUE,
    "allocationSize", "eventThread" },
  { "jdk.JavaMonitorEnter", "blocked", N_ ("Blocked on a monitor"), CG_UNIT_SECONDS, FALSE,
    "duration", "eventThread" },
  { "jdk.JavaMonitorWait", "waited", N_ ("Waiting on a monitor"), CG_UNIT_SECONDS, FALSE,
    "duration", "eventThread" },
  { "jdk.ThreadPark", "parked", N_ ("Parked"), CG_UNIT_SECONDS, FALSE, "duration", "eventThread" },
  /* These threads are often idle, so they stay out of "samples". */
  { "jdk.NativeMethodSample", "native_samples", N_ ("Samples in native code"), CG_UNIT_COUNT, FALSE,
    NULL, "sampledThread" },
};

#define N_KINDS G_N_ELEMENTS (kinds)

/* Threads whose previous stack is kept. More than that share the places. */
#define N_PREVIOUS 64

/* A frame, and the stack that ends in it. */
typedef struct
{
  CgJfrFrame frame;
  CgStackTop top;
} Step;

typedef CG_VECTOR (Step) Steps;

typedef struct
{
  const CgReading *reading;
  CgStacks *stacks;
  CgJfrMethods *methods;
  gboolean occurs[N_KINDS];
  CgId events[N_KINDS]; /* CG_NONE for a kind that is not read */
  CgId track;           /* of the event that is being read */
  CgJfrFrames frames;
  Steps previous[N_PREVIOUS]; /* outermost first, with the keys of this chunk */
  guint64 n_truncated;        /* distinct stacks */
} Reader;

typedef gboolean (*ChunkFunc) (Reader *self, const CgJfrChunk *chunk, GError **error);

gboolean
cg_jfr_recognise (const char *head, gsize length)
{
  return length >= sizeof CG_JFR_MAGIC && memcmp (head, CG_JFR_MAGIC, sizeof CG_JFR_MAGIC) == 0;
}

/* Returns the kind of each of the chunk's types, or CG_NONE. Free with g_free(). */
static CgId *
find_kinds (const CgJfrChunk *chunk)
{
  CgId *kind_of_type = cg_ids_new_unset (chunk->types.length);

  for (CgId kind = 0; kind < N_KINDS; kind++)
    {
      const CgId type = cg_jfr_find_type (chunk, kinds[kind].type);

      if (type != CG_NONE)
        kind_of_type[type] = kind;
    }
  return kind_of_type;
}

static void
describe_run (Reader *self, const CgJfrChunk *chunk, CgJfrValue event)
{
  CgExecutionInfo *info = cg_stacks_get_info (self->stacks, CG_NONE);
  g_autofree char *arguments = cg_jfr_dup_string (chunk, event, "javaArguments");
  g_autofree char *command = g_strconcat ("java ", arguments, NULL);
  const gint64 pid = cg_jfr_get_integer (chunk, event, "pid");

  cg_execution_info_set (info, CG_INFO_COMMAND,
                         g_variant_new_take_string (g_utf8_make_valid (command, -1)));
  if (pid > 0)
    cg_execution_info_set (info, CG_INFO_PID, g_variant_new_int64 (pid));
}

static gboolean
survey_chunk (Reader *self, const CgJfrChunk *chunk, GError **error)
{
  g_autofree CgId *kind_of_type = find_kinds (chunk);
  const CgId run_type = cg_jfr_find_type (chunk, "jdk.JVMInformation");
  CgJfrValue event;

  cg_jfr_methods_survey (self->methods, chunk);
  for (const guint8 *next = chunk->records; cg_jfr_next_event (chunk, &next, &event);)
    if (event.type != CG_NONE && kind_of_type[event.type] != CG_NONE)
      self->occurs[kind_of_type[event.type]] = TRUE;
    else if (event.type != CG_NONE && event.type == run_type)
      describe_run (self, chunk, event);
  return TRUE;
}

static void
add_events (Reader *self)
{
  const char *filled = "";

  for (gsize i = 0; i < N_KINDS; i++)
    {
      const Kind *kind = &kinds[i];

      self->events[i] = CG_NONE;
      if (!self->occurs[i] || (kind->is_stand_in && g_str_equal (filled, kind->event)))
        continue;
      self->events[i] = cg_stacks_find_event (self->stacks, cg_span_of (kind->event), kind->unit,
                                              kind->unit == CG_UNIT_SECONDS ? 1e-9 : 1);
      if (kind->title != NULL)
        cg_builder_define_event (self->reading->builder, kind->event, NULL, _ (kind->title));
      if (!kind->is_stand_in)
        filled = kind->event;
    }
}

static CgId
add_track (Reader *self, const CgJfrChunk *chunk, CgJfrValue thread)
{
  g_autofree char *java_name = cg_jfr_dup_string (chunk, thread, "javaName");
  g_autofree char *system_name = cg_jfr_dup_string (chunk, thread, "osName");
  const char *name = *java_name != '\0' ? java_name : *system_name != '\0' ? system_name : "?";
  const gint64 id = cg_jfr_get_integer (chunk, thread, "osThreadId");
  g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, id,
                                          cg_jfr_get_integer (chunk, thread, "javaThreadId"));
  const CgId track = cg_stacks_find_track (self->stacks, cg_span_of (key));

  if (cg_stacks_get_track (self->stacks, track)->label == NULL)
    {
      cg_stacks_get_track (self->stacks, track)->label = g_strdup (name);
      cg_execution_info_set (cg_stacks_get_info (self->stacks, track), CG_INFO_THREAD,
                             g_variant_new_int64 (id));
    }
  return track;
}

/* A stack mostly has the outer frames of its thread's previous one, and those are not looked up
 * again. */
static CgId
add_context (Reader *self, const CgJfrChunk *chunk, CgJfrValue trace)
{
  const CgSymbols *symbols = cg_builder_get_symbols (self->reading->builder);
  const CgId method_type = cg_jfr_get_frames (chunk, trace, &self->frames);
  Steps *steps = &self->previous[self->track % N_PREVIOUS];
  CgStackTop top = CG_EMPTY_STACK;

  self->n_truncated += cg_jfr_get_integer (chunk, trace, "truncated") != 0;
  for (gsize depth = 0; depth < self->frames.length; depth++)
    {
      const CgJfrFrame frame = self->frames.items[self->frames.length - 1 - depth];
      const Step *known = depth < steps->length ? &steps->items[depth] : NULL;
      CgId function;

      if (known != NULL && known->frame.method == frame.method && known->frame.line == frame.line)
        {
          top = known->top;
          continue;
        }
      function = cg_jfr_methods_find_function (self->methods, chunk,
                                               cg_jfr_look_up (chunk, method_type, frame.method));
      if (function != CG_NONE)
        cg_stacks_push (self->stacks, &top, CG_CONTEXT_FRAME, function,
                        symbols->functions.items[function].file, (guint32) MAX (frame.line, 0));
      steps->length = depth;
      cg_vector_push (steps, ((Step){ frame, top }));
    }
  return cg_stacks_find_leaf (self->stacks, &top);
}

/* Works out what a field means once for each constant of its pool. */
static inline CgId
interpret (Reader *self, const CgJfrChunk *chunk, CgJfrValue event, const char *field,
           CgId (*add) (Reader *, const CgJfrChunk *, CgJfrValue))
{
  const CgJfrValue value = cg_jfr_get (chunk, event, field, NULL);

  if (value.constant == NULL)
    return add (self, chunk, value);
  if (value.constant->meaning == CG_NONE)
    value.constant->meaning = add (self, chunk, value);
  return value.constant->meaning;
}

static CgTime
convert_ticks (const CgJfrChunk *chunk, gint64 ticks)
{
  return cg_time_clamp (cg_cost_scale (MAX (ticks, -CG_COST_MAX), chunk->tick_length));
}

static void
add_event (Reader *self, const CgJfrChunk *chunk, CgJfrValue value, const Kind *kind, CgId event)
{
  const CgId track = self->track = interpret (self, chunk, value, kind->thread, add_track);
  const CgId context = interpret (self, chunk, value, "stackTrace", add_context);
  const guint64 ticks = (guint64) cg_jfr_get_integer (chunk, value, "startTime");
  const CgTime time =
      cg_time_clamp (chunk->start + convert_ticks (chunk, (gint64) (ticks - chunk->start_ticks)));
  const CgCost amount = kind->amount != NULL ? cg_jfr_get_integer (chunk, value, kind->amount) : 1;

  if (kind->unit == CG_UNIT_SECONDS)
    cg_stacks_add_wait (self->stacks, track, context, event, time,
                        time + convert_ticks (chunk, amount));
  else
    cg_stacks_add_sample (self->stacks, track, context, event, amount, time);
}

static gboolean
read_chunk (Reader *self, const CgJfrChunk *chunk, GError **error)
{
  g_autofree CgId *kind_of_type = find_kinds (chunk);
  guint64 n_events = 0;
  CgJfrValue event;

  for (gsize i = 0; i < N_PREVIOUS; i++)
    self->previous[i].length = 0;
  if (!chunk->is_whole)
    cg_builder_warn_of_damage (
        self->reading->builder, 0,
        _ ("A chunk of the recording is cut short or damaged. Its whole records are "
           "read, and events whose stacks were lost count as [unknown]."));
  for (const guint8 *next = chunk->records; cg_jfr_next_event (chunk, &next, &event);)
    {
      const CgId kind = event.type != CG_NONE ? kind_of_type[event.type] : CG_NONE;

      if (kind != CG_NONE && self->events[kind] != CG_NONE)
        add_event (self, chunk, event, &kinds[kind], self->events[kind]);
      if (++n_events % 4096 == 0 && !cg_stacks_check_limits (self->stacks, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
visit_chunks (Reader *self, GBytes *content, ChunkFunc visit, GError **error)
{
  GCancellable *cancellable = cg_input_get_cancellable (self->reading->input);
  gsize length;
  const guint8 *bytes = g_bytes_get_data (content, &length);
  g_auto (CgJfrChunk) chunk = { 0 };

  for (gsize start = 0; start < length; start += chunk.size)
    if (g_cancellable_set_error_if_cancelled (cancellable, error)
        || !cg_jfr_chunk_open (&chunk, bytes + start, length - start, error)
        || !visit (self, &chunk, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_content (Reader *self, GBytes *content, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gboolean has_costs = FALSE;

  visit_chunks (self, content, survey_chunk, &failure);
  for (gsize kind = 0; kind < N_KINDS; kind++)
    has_costs |= self->occurs[kind];
  if (!has_costs && failure == NULL)
    g_set_error_literal (&failure, CG_ERROR, CG_ERROR_NO_DATA,
                         _ ("The Java recording holds no samples, allocations or waits. Record "
                            "with “-XX:StartFlightRecording=settings=profile”."));
  if (!has_costs)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  /* Damage that stopped the survey stops this at the same chunk. */
  g_clear_error (&failure);
  add_events (self);
  visit_chunks (self, content, read_chunk, &failure);
  if (self->n_truncated > 0)
    cg_builder_warn (
        self->reading->builder, 0,
        _ ("The JVM cut off the outer frames of deep stacks, so their callers show too "
           "little. Record with “-XX:FlightRecorderOptions=stackdepth=1024”."));
  return cg_reading_forgive (self->reading, g_steal_pointer (&failure), 0, error);
}

gboolean
cg_jfr_read (const CgReading *reading, GError **error)
{
  g_autoptr (GBytes) content = cg_reading_read_all (reading, MAX_BYTES, error);
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_NOTHING);
  g_autoptr (CgJfrMethods) methods = cg_jfr_methods_new (stacks);
  Reader self = { .reading = reading, .stacks = stacks, .methods = methods };
  const gboolean is_read = content != NULL && read_content (&self, content, error);

  cg_vector_clear (&self.frames);
  for (gsize i = 0; i < N_PREVIOUS; i++)
    cg_vector_clear (&self.previous[i]);
  return is_read && cg_stacks_finish (stacks, error);
}
