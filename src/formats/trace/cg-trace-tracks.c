/* Names the sources of a trace, and gives what they hold to the stacks and the builder. */
#include "formats/trace/cg-trace-private.h"

#include "base/cg-id-map.h"
#include "base/cg-limits.h"

#include <glib/gi18n.h>

typedef struct
{
  CgTrace *trace;
  CgId *process_names; /* for each word that is a pid */
  gboolean has_several_processes;
  gboolean has_weights;
  CgIdMap
      threads; /* by pid and tid, and by the tid alone, which is all that a sample needs to say */
  CgIdVector thread_sources;
} Tracks;

static const char *
get_word (const Tracks *self, CgId word)
{
  return cg_symbols_get_string (self->trace->words, word);
}

static gboolean
has_costs (const CgTraceSource *source)
{
  return source->profile != NULL || source->samples.length > 0
         || !cg_intervals_are_empty (&source->intervals);
}

static void
index_thread (Tracks *self, CgId pid, CgId tid, CgId source)
{
  if (cg_id_map_add (&self->threads, cg_id_pair (pid, tid)))
    cg_vector_push (&self->thread_sources, source);
}

/* Returns the thread whose samples @source holds, or else @source. */
static const CgTraceSource *
find_thread (const Tracks *self, const CgTraceSource *source)
{
  const CgId row = source->kind == CG_SOURCE_STACKS || source->kind == CG_SOURCE_V8
                       ? cg_id_map_find (&self->threads, cg_id_pair (source->pid, source->group))
                       : CG_NONE;

  return row != CG_NONE ? &self->trace->sources.items[self->thread_sources.items[row]] : source;
}

static void
survey (Tracks *self)
{
  const CgTraceSource *sources = self->trace->sources.items;
  CgId pid = CG_NONE;

  for (CgId i = 0; i < self->trace->sources.length; i++)
    if (sources[i].kind == CG_SOURCE_PROCESS)
      self->process_names[sources[i].pid] = sources[i].label;
    else if (sources[i].kind == CG_SOURCE_THREAD)
      {
        index_thread (self, sources[i].pid, sources[i].group, i);
        index_thread (self, CG_EMPTY_STRING, sources[i].group, i);
      }
  for (CgId i = 0; i < self->trace->sources.length; i++)
    {
      if (!has_costs (&sources[i]))
        continue;
      self->has_several_processes |= pid != CG_NONE && pid != find_thread (self, &sources[i])->pid;
      pid = find_thread (self, &sources[i])->pid;
      for (gsize k = 0; k < sources[i].samples.length; k++)
        self->has_weights |= sources[i].samples.items[k].weight != CG_COST_UNKNOWN
                             && sources[i].samples.items[k].weight != 1000;
    }
}

static const char *
get_process_name (const Tracks *self, CgId pid)
{
  return get_word (self,
                   self->process_names[pid] != CG_EMPTY_STRING ? self->process_names[pid] : pid);
}

static char *
dup_thread_name (const Tracks *self, const CgTraceSource *source)
{
  const CgTraceSource *thread = find_thread (self, source);

  return thread->label != CG_EMPTY_STRING
             ? g_strdup (get_word (self, thread->label))
             : g_strdup_printf (_ ("Thread %s"), get_word (self, thread->group));
}

static char *
dup_name (const Tracks *self, const CgTraceSource *source)
{
  g_autofree char *thread = dup_thread_name (self, source);

  switch (source->kind)
    {
    case CG_SOURCE_TOTALS:
      return g_strdup (_ ("Totals"));
    case CG_SOURCE_ASYNCHRONOUS:
      return g_strdup_printf (_ ("Asynchronous: %s"), get_word (self, source->group));
    case CG_SOURCE_V8:
      return source->group != CG_EMPTY_STRING
                 ? g_strdup_printf (_ ("JavaScript samples of %s"), thread)
                 : g_strdup (_ ("JavaScript samples"));
    case CG_SOURCE_STACKS:
      return g_strdup_printf (_ ("Samples of %s"), thread);
    case CG_SOURCE_PROCESS:
      return g_strdup (_ ("Whole process"));
    case CG_SOURCE_GLOBAL:
      return g_strdup (_ ("All processes"));
    case CG_SOURCE_COUNTER:
      return g_strdup (get_word (self, source->group));
    case CG_SOURCE_THREAD:
    default:
      return g_steal_pointer (&thread);
    }
}

static char *
dup_label (const Tracks *self, const CgTraceSource *source)
{
  g_autofree char *name = dup_name (self, source);

  return self->has_several_processes && source->kind != CG_SOURCE_GLOBAL ? g_strdup_printf (
             "%s: %s", get_process_name (self, find_thread (self, source)->pid), name)
                                                                         : g_steal_pointer (&name);
}

static char *
dup_process (const Tracks *self, CgId pid)
{
  if (pid == CG_EMPTY_STRING)
    return NULL;
  return self->process_names[pid] != CG_EMPTY_STRING
             ? g_strdup_printf ("%s (%s)", get_process_name (self, pid), get_word (self, pid))
             : g_strdup_printf (_ ("Process %s"), get_word (self, pid));
}

static void
set_id (CgExecutionInfo *info, CgInfoField field, const char *text)
{
  gint64 id;

  if (g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, &id, NULL))
    cg_execution_info_set (info, field, g_variant_new_int64 (id));
}

static CgId
find_track (const Tracks *self, const CgTraceSource *source)
{
  CgStacks *stacks = self->trace->stacks;
  const CgSourceKind kind = source->kind;
  const CgId pid = find_thread (self, source)->pid;
  const gboolean is_thread = kind == CG_SOURCE_THREAD || kind == CG_SOURCE_STACKS;
  g_autofree char *key =
      g_strdup_printf ("%u %u %u", kind, source->pid, kind != CG_SOURCE_TOTALS ? source->group : 0);
  const CgId id = cg_stacks_find_track (stacks, cg_span_of (key));
  CgTrack *track = cg_stacks_get_track (stacks, id);

  if (track->label != NULL)
    return id;
  track->label = dup_label (self, source);
  track->process = dup_process (self, pid);
  track->counting = kind >= CG_SOURCE_V8 ? CG_COUNT_SAMPLES : CG_COUNT_CALLS;
  /* PyTorch puts one interval over the whole run there. */
  track->counts_twice = !is_thread || g_str_equal (get_word (self, pid), "Spans");
  set_id (cg_stacks_get_info (stacks, id), CG_INFO_PID, get_word (self, pid));
  if (is_thread)
    set_id (cg_stacks_get_info (stacks, id), CG_INFO_THREAD, get_word (self, source->group));
  return id;
}

static gboolean
add_costs (const Tracks *self, CgTraceSource *source, GError **error)
{
  CgTrace *trace = self->trace;
  const CgId track = find_track (self, source);

  if (source->kind == CG_SOURCE_V8)
    return cg_v8_flush (source->profile, track, error);
  if (source->kind == CG_SOURCE_STACKS)
    cg_stack_frames_add_samples (trace->frames, &source->samples, track, self->has_weights);
  else
    cg_intervals_flush (
        &source->intervals, trace->interval_reader,
        &(CgIntervalTarget){
            track, cg_stacks_find_event (trace->stacks, cg_span_of ("time"), CG_UNIT_SECONDS, 1e-9),
            /* The totals all start at 0, which is not when they happened. */
            source->kind != CG_SOURCE_TOTALS, trace->end_of_time });
  return TRUE;
}

static gboolean
add_sources (Tracks *self, GCancellable *cancellable, GError **error)
{
  CgTrace *trace = self->trace;

  for (CgSourceKind kind = CG_SOURCE_THREAD; kind <= CG_SOURCE_STACKS; kind++)
    for (gsize i = 0; i < trace->sources.length; i++)
      if (trace->sources.items[i].kind == kind && has_costs (&trace->sources.items[i])
          && (!add_costs (self, &trace->sources.items[i], error)
              || !cg_stacks_check_limits (trace->stacks, error)
              || g_cancellable_set_error_if_cancelled (cancellable, error)))
        return FALSE;
  for (gsize i = 0; i < trace->sources.length; i++)
    if (trace->sources.items[i].moments != NULL)
      {
        g_autofree char *label = dup_label (self, &trace->sources.items[i]);

        cg_moments_set_name (trace->sources.items[i].moments, label);
        cg_builder_take_moments (trace->repairs->builder,
                                 g_steal_pointer (&trace->sources.items[i].moments));
      }
  return TRUE;
}

gboolean
cg_trace_finish (CgTrace *self, GCancellable *cancellable, GError **error)
{
  g_autofree CgId *process_names = g_new0 (CgId, cg_symbols_count_strings (self->words));
  Tracks tracks = { self, .process_names = process_names };
  gboolean is_read;

  /* A thread that only has a name is a source too. */
  if (!cg_limit_check (CG_LIMIT_PARTS, (self->sources.length + 1) / 2, error))
    return FALSE;
  if (self->event.clock.origin != 0)
    cg_repairs_add (self->repairs, 0,
                    _ ("The timestamps are so large that they may be nanoseconds. They are read as "
                       "microseconds, as the format says, so times may be 1000 times too long"));
  survey (&tracks);
  is_read = add_sources (&tracks, cancellable, error);
  cg_id_map_clear (&tracks.threads);
  cg_vector_clear (&tracks.thread_sources);
  return is_read;
}
