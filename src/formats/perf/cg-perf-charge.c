/* The last step: makes the profile's events and threads, and gives them the samples and waits. */
#include "formats/perf/cg-perf-recording.h"

#include "formats/perf-script/cg-perf-events.h"
#include "formats/perf/cg-perf-health.h"
#include "formats/perf/cg-perf-waits.h"
#include "formats/stacks/cg-stacks.h"

#include <glib/gi18n.h>

typedef struct
{
  gboolean has_samples;
  gboolean marks_waits;
  CgId id; /* in the stacks */
} Event;

typedef struct
{
  CgPerfRecording *recording;
  CgStacks *stacks;
  Event *events;
  CgId main_event; /* whose cost the warnings speak of */
  CgId off_cpu;    /* in the stacks, or CG_NONE */
  CgIdMap threads; /* numbered as the tracks are */
  CgIdMap counters;
  CgOffsetVector last_totals; /* for each of `counters` */
  guint64 last_time;
  double waited;
  double waited_without_stack;
} Charging;

static CgId
get_event (const CgPerfHeader *header, const CgPerfSample *sample)
{
  return sample->is_total ? header->event_of_id.items[sample->source] : sample->source;
}

/* Two events of one name would be added up. */
static CgId
add_event (Charging *self, const char *name, GHashTable *uses)
{
  const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (uses, name)) + 1;
  g_autofree char *unique = number > 1 ? g_strdup_printf ("%s#%u", name, number) : g_strdup (name);

  g_hash_table_insert (uses, g_strdup (name), GUINT_TO_POINTER (number));
  return cg_perf_find_event (self->stacks, cg_span_of (unique));
}

static void
add_events_that (Charging *self, gboolean mark_waits, GHashTable *uses)
{
  for (CgId i = 0; i < self->recording->header->events.length; i++)
    if (self->events[i].has_samples && self->events[i].marks_waits == mark_waits)
      {
        g_autofree char *name = cg_perf_event_dup_name (&self->recording->header->events.items[i]);

        self->events[i].id = add_event (self, name, uses);
        self->main_event = self->main_event != CG_NONE ? self->main_event : i;
      }
}

/* The first event is the one that is shown, so the mere count of switches comes last. */
static void
add_events (Charging *self)
{
  const CgPerfRecording *recording = self->recording;
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_marks = FALSE;

  for (gsize i = 0; i < recording->batches.length; i++)
    for (gsize j = 0; j < recording->batches.items[i].samples.length; j++)
      self->events[get_event (recording->header, &recording->batches.items[i].samples.items[j])]
          .has_samples = TRUE;
  for (gsize i = 0; i < recording->header->events.length; i++)
    {
      g_autofree char *name = cg_perf_event_dup_name (&recording->header->events.items[i]);

      self->events[i].marks_waits = cg_perf_event_marks_waits (name);
      has_marks |= self->events[i].marks_waits && self->events[i].has_samples;
    }
  add_events_that (self, FALSE, uses);
  if (has_marks && recording->has_switches && recording->has_times)
    self->off_cpu =
        cg_stacks_find_event (self->stacks, cg_span_of ("off-cpu"), CG_UNIT_SECONDS, 1e-9);
  else if (recording->has_switches && !recording->header->is_unfinished)
    cg_builder_warn (recording->reading->builder, 0,
                     _ ("The recording has context switches but not their stacks, so waiting time "
                        "is left out. Add -e sched:sched_switch."));
  add_events_that (self, TRUE, uses);
}

static const char *
get_name (const Charging *self, guint32 thread)
{
  const char *name = cg_perf_processes_get_name (self->recording->processes, thread);

  return name != NULL ? name : thread == 0 ? "swapper" : "[unknown]";
}

static CgId
find_track (Charging *self, guint32 process, guint32 thread)
{
  CgId track = cg_id_map_find (&self->threads, cg_id_pair (process, thread));
  g_autofree char *key = NULL;
  CgExecutionInfo *info;

  if (G_LIKELY (track != CG_NONE))
    return track;
  cg_id_map_add (&self->threads, cg_id_pair (process, thread));
  key = g_strdup_printf ("%u/%u", process, thread);
  track = cg_stacks_find_track (self->stacks, cg_span_of (key));
  cg_stacks_get_track (self->stacks, track)->label =
      g_strdup_printf ("%s %d", get_name (self, thread), (int) thread);
  cg_stacks_get_track (self->stacks, track)->process =
      g_strdup_printf ("%s (%d)", get_name (self, process), (int) process);
  info = cg_execution_info_copy (self->recording->header->info);
  cg_execution_info_set (info, CG_INFO_PID, g_variant_new_int64 ((gint32) process));
  cg_execution_info_set (info, CG_INFO_THREAD, g_variant_new_int64 ((gint32) thread));
  cg_stacks_get_track (self->stacks, track)->info = info;
  return track;
}

/* A counter's samples are in the order of time, as one buffer holds them all. One that is inherited
 * counts for each thread by itself. */
static guint64
take_increase (Charging *self, const CgPerfSample *sample, const CgPerfEvent *event)
{
  const guint64 key = cg_id_pair (sample->source, event->is_inherited ? sample->thread : 0);
  guint64 *last, increase;

  cg_vector_reserve (&self->last_totals, 1);
  if (cg_id_map_add (&self->counters, key))
    cg_vector_push (&self->last_totals, 0);
  last = &self->last_totals.items[cg_id_map_find (&self->counters, key)];
  increase = sample->value > *last ? sample->value - *last : 0;
  *last = sample->value;
  return increase;
}

static void
charge_batch (Charging *self, CgPerfContexts *contexts, const CgPerfSampleBatch *batch,
              CgPerfHealth *health)
{
  CgPerfRecording *recording = self->recording;

  for (gsize i = 0; i < batch->samples.length; i++)
    {
      const CgPerfSample *sample = &batch->samples.items[i];
      const CgId event = get_event (recording->header, sample);
      const guint64 value =
          sample->is_total ? take_increase (self, sample, &recording->header->events.items[event])
                           : sample->value;
      const CgCost cost = (CgCost) MIN (value, (guint64) CG_COST_MAX);
      CgPerfLeaf leaf;
      CgId track;

      if (sample->is_total && cost == 0)
        continue;
      leaf = cg_perf_contexts_find (contexts, batch->tree, sample->node);
      track = find_track (self, sample->process, sample->thread);
      if (event == self->main_event)
        cg_perf_health_add (health, leaf, sample->ending, cost);
      /* What "perf record --off-cpu" sums up at the end has a time beyond all others. */
      if (!recording->has_times || sample->time > (guint64) CG_TIME_MAX)
        {
          cg_stacks_add (self->stacks, track, leaf.context, self->events[event].id, cost, 1);
          continue;
        }
      cg_stacks_add_sample (self->stacks, track, leaf.context, self->events[event].id, cost,
                            (CgTime) sample->time);
      self->last_time = MAX (self->last_time, sample->time);
      if (self->events[event].marks_waits && self->off_cpu != CG_NONE)
        cg_vector_push (&recording->turns,
                        ((CgPerfTurn){ sample->time, sample->process, sample->thread,
                                       CG_PERF_BLOCKS, leaf.context }));
    }
}

static void
charge_wait (const CgPerfTurn *began, guint64 start, guint64 end, gpointer data)
{
  Charging *self = data;

  if (end > (guint64) CG_TIME_MAX || end == start)
    return;
  self->waited += (double) (end - start);
  if (began->context == CG_NONE)
    self->waited_without_stack += (double) (end - start);
  cg_stacks_add_wait (self->stacks, find_track (self, began->process, began->thread),
                      began->context != CG_NONE
                          ? began->context
                          : cg_stacks_find_leaf (self->stacks, &CG_EMPTY_STACK),
                      self->off_cpu, (CgTime) start, (CgTime) end);
}

static void
charge_waits (Charging *self)
{
  CgPerfRecording *recording = self->recording;

  for (gsize i = 0; i < recording->turns.length; i++)
    self->last_time = MAX (self->last_time, recording->turns.items[i].time);
  cg_perf_list_waits (recording, self->last_time, charge_wait, self);
  if (self->waited_without_stack > self->waited / 100)
    cg_builder_warn (recording->reading->builder, 0,
                     _ ("%.1f%% of the waiting time began without a sample, and is listed as "
                        "[unknown]. Instead of -F, give the frequency to the clock alone: -e "
                        "cpu-clock/freq=999/."),
                     100 * self->waited_without_stack / self->waited);
}

static gboolean
charge_all (Charging *self, GError **error)
{
  CgPerfRecording *recording = self->recording;
  g_autoptr (CgPerfContexts) contexts = cg_perf_contexts_new (recording);
  g_auto (CgPerfHealth) health = { 0 };

  cg_perf_health_init (&health, recording);
  add_events (self);
  for (gsize i = 0; i < recording->batches.length; i++)
    {
      charge_batch (self, contexts, &recording->batches.items[i], &health);
      cg_vector_clear (&recording->batches.items[i].samples);
      if (!cg_stacks_check_limits (self->stacks, error)
          || !cg_perf_recording_advance (recording, CG_PERF_CHARGING,
                                         (double) i / (double) recording->batches.length, error))
        return FALSE;
    }
  cg_perf_health_report (&health, recording);
  if (self->off_cpu != CG_NONE)
    charge_waits (self);
  return TRUE;
}

gboolean
cg_perf_charge (CgPerfRecording *self, GError **error)
{
  g_autoptr (CgStacks) stacks = cg_stacks_new (self->reading->builder, CG_COUNT_SAMPLES);
  g_autofree Event *events = g_new0 (Event, self->header->events.length);
  Charging charging = { self, stacks, events, .main_event = CG_NONE, .off_cpu = CG_NONE };
  const gboolean is_charged = charge_all (&charging, error);

  cg_id_map_clear (&charging.threads);
  cg_id_map_clear (&charging.counters);
  cg_vector_clear (&charging.last_totals);
  return is_charged && cg_stacks_finish (stacks, error);
}
