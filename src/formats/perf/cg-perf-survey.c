/* The first pass over a recording: processes, mappings, switches and losses. */
#include "formats/perf/cg-perf-recording.h"

#include "code/cg-elf-file.h"
#include "formats/perf/cg-perf-fields.h"
#include "formats/perf/cg-perf-limits.h"
#include "formats/perf/cg-perf-stream.h"

#include <sys/sysmacros.h>

#define KERNEL_NAME "[kernel.kallsyms]"
#define MAX_BUILD_ID_BYTES 20
#define MISC_MMAP_BUILD_ID (1 << 14)
#define MISC_FILTERED_BY_BPF (1 << 15)

typedef struct
{
  CgPerfRecording *recording;
  gsize n_events_seen;
  guint64 n_lost_records;
  guint64 n_lost_samples;
} Survey;

static void
note_kernel (CgPerfObjects *objects, const char *name, CgPerfMapping mapping, const char *build_id)
{
  if (!g_str_has_prefix (name, KERNEL_NAME) || objects->kernel_anchor != NULL)
    return;
  objects->kernel_anchor = g_strdup (name + strlen (KERNEL_NAME));
  objects->kernel_anchor_address = mapping.offset;
  objects->kernel_end = mapping.end;
  cg_perf_objects_get (objects, CG_PERF_KERNEL)->build_id = g_strdup (build_id);
}

static void
read_mapping (CgPerfRecording *self, CgPerfRecord *record, const CgPerfFields *trailer)
{
  CgPerfCursor *body = &record->body;
  const guint32 process = (guint32) cg_perf_take_64 (body);
  CgPerfMapping mapping = { .start = cg_perf_take_64 (body), .time = trailer->time };
  CgFileIdentity identity = { 0 };
  g_autofree char *build_id = NULL;
  g_autofree char *name = NULL;

  mapping.end = mapping.start + cg_perf_take_64 (body);
  mapping.offset = cg_perf_take_64 (body);
  if (record->type == PERF_RECORD_MMAP2)
    {
      const guint8 *file = cg_perf_take (body, 4, 8);

      if (file != NULL && (record->misc & MISC_MMAP_BUILD_ID) && file[0] > 0)
        build_id = cg_build_id_to_text (file + 4, MIN (file[0], MAX_BUILD_ID_BYTES));
      else if (file != NULL && !(record->misc & MISC_MMAP_BUILD_ID))
        identity =
            (CgFileIdentity){ makedev ((guint) cg_perf_get_number (file, 4),
                                       (guint) cg_perf_get_number (file + 4, 4)),
                              cg_perf_get_number (file + 8, 8), cg_perf_get_number (file + 16, 8) };
    }
  name = cg_perf_dup_text (*body);
  if (body->failed || (record->misc & PERF_RECORD_MISC_MMAP_DATA))
    return;
  if (trailer->mode == PERF_RECORD_MISC_KERNEL)
    note_kernel (self->objects, name, mapping, build_id);
  if (trailer->mode != PERF_RECORD_MISC_USER)
    return;
  mapping.object = cg_perf_objects_add (self->objects, process, name, build_id, identity);
  cg_perf_processes_add_mapping (self->processes, process, mapping);
}

static void
read_name (CgPerfRecording *self, CgPerfCursor *body, guint64 time)
{
  const guint32 thread = (guint32) (cg_perf_take_64 (body) >> 32);
  g_autofree char *name = cg_perf_dup_text (*body);

  cg_perf_processes_name_thread (self->processes, time, thread, name);
}

/* perf makes up a fork for what ran before it, and then lists all of its mappings. */
static void
read_fork_or_exit (CgPerfRecording *self, CgPerfRecord *record, guint64 time)
{
  const guint32 process = cg_perf_take_32 (&record->body);
  const guint32 parent_process = cg_perf_take_32 (&record->body);
  const guint32 thread = cg_perf_take_32 (&record->body);
  const guint32 parent_thread = cg_perf_take_32 (&record->body);

  if (record->type == PERF_RECORD_EXIT)
    {
      cg_vector_push (&self->turns,
                      ((CgPerfTurn){ time, process, thread, CG_PERF_EXITS, CG_NONE }));
      return;
    }
  if (process != parent_process && process == thread
      && !(record->misc & PERF_RECORD_MISC_FORK_EXEC))
    cg_perf_processes_add_process (self->processes, time, process, parent_process);
  cg_perf_processes_add_thread (self->processes, time, thread, parent_thread);
}

static void
read_kernel_program (CgPerfObjects *objects, CgPerfCursor *body)
{
  CgCodeSymbol symbol = { .start = cg_perf_take_64 (body),
                          .rank = (gint64) objects->kernel_programs.length };
  g_autofree char *name = NULL;

  symbol.size = cg_perf_take_32 (body);
  cg_perf_take_32 (body);
  name = cg_perf_dup_text (*body);
  symbol.name =
      g_string_chunk_insert_const (cg_perf_objects_get (objects, CG_PERF_KERNEL)->strings, name);
  cg_vector_push (&objects->kernel_programs, symbol);
}

static guint64
add_count (guint64 sum, guint64 count)
{
  return sum + MIN (count, G_MAXUINT32);
}

static void
read_kernel_record (Survey *survey, CgPerfRecord *record, const CgPerfFields *trailer)
{
  CgPerfRecording *self = survey->recording;

  switch (record->type)
    {
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
      read_mapping (self, record, trailer);
      break;
    case PERF_RECORD_COMM:
      read_name (self, &record->body, trailer->time);
      break;
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
      read_fork_or_exit (self, record, trailer->time);
      break;
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
      self->has_switches = TRUE;
      cg_vector_push (&self->turns, ((CgPerfTurn){ trailer->time, trailer->process, trailer->thread,
                                                   record->misc & PERF_RECORD_MISC_SWITCH_OUT
                                                       ? CG_PERF_SWITCHES_OUT
                                                       : CG_PERF_SWITCHES_IN,
                                                   CG_NONE }));
      break;
    case PERF_RECORD_LOST:
      cg_perf_take_64 (&record->body);
      survey->n_lost_records = add_count (survey->n_lost_records, cg_perf_take_64 (&record->body));
      break;
    case PERF_RECORD_LOST_SAMPLES:
      if (!(record->misc & MISC_FILTERED_BY_BPF))
        survey->n_lost_samples =
            add_count (survey->n_lost_samples, cg_perf_take_64 (&record->body));
      break;
    case PERF_RECORD_THROTTLE:
      self->n_throttles++;
      break;
    case PERF_RECORD_KSYMBOL:
      read_kernel_program (self->objects, &record->body);
      break;
    default:
      break;
    }
  self->n_unreadable += record->body.failed != FALSE;
}

static gboolean
read_batch (Survey *survey, CgPerfBatch *batch, GError **error)
{
  CgPerfRecording *self = survey->recording;
  guint64 position = batch->position;
  CgPerfFields trailer;

  for (CgPerfRecord record; cg_perf_take_record (&batch->records, &record); position += record.size)
    if (record.type == PERF_RECORD_SAMPLE)
      self->n_samples++;
    else if (record.type >= CG_PERF_RECORD_CALLCHAIN_DEFERRED)
      {
        if (!cg_perf_header_update (self->header, &record, error))
          return FALSE;
      }
    else if (cg_perf_parse_trailer (self->header, &record, &trailer))
      {
        if (survey->n_events_seen != self->header->events.length)
          self->has_times = cg_perf_header_has_times (self->header);
        survey->n_events_seen = self->header->events.length;
        trailer.time = self->has_times ? trailer.time : position;
        read_kernel_record (survey, &record, &trailer);
      }
    else
      self->n_unreadable++;
  return cg_perf_limit_check (CG_PERF_LIMIT_SAMPLES, self->n_samples + self->turns.length, error)
         && cg_perf_limit_check (CG_PERF_LIMIT_OBJECTS, self->objects->all->len, error)
         && cg_perf_limit_check (CG_PERF_LIMIT_RECORDS,
                                 cg_perf_processes_count_changes (self->processes)
                                     + self->objects->kernel_programs.length
                                     + g_hash_table_size (self->header->build_ids),
                                 error);
}

static gboolean
copies_stacks (const CgPerfHeader *header)
{
  for (gsize i = 0; i < header->events.length; i++)
    if (header->events.items[i].sample_type & PERF_SAMPLE_STACK_USER)
      return TRUE;
  return FALSE;
}

gboolean
cg_perf_survey (CgPerfRecording *self, GError **error)
{
  CgPerfHeader *header = self->header;
  g_autoptr (CgPerfStream) stream =
      cg_perf_stream_new (self->descriptor, self->reading->folder, header, TRUE);
  Survey survey = { .recording = self };
  CgPerfBatch batch = { 0 };
  GError *failure = NULL;

  while (!header->needs_perf && cg_perf_stream_next (stream, &batch, &failure)
         && read_batch (&survey, &batch, &failure)
         && cg_perf_recording_advance (self, CG_PERF_SURVEYING,
                                       cg_perf_stream_get_progress (stream), &failure))
    ;
  cg_vector_clear (&batch.buffer);
  if (failure != NULL)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (cg_perf_stream_get_damage (stream) != NULL)
    self->damage = g_error_copy (cg_perf_stream_get_damage (stream));
  header->needs_perf |=
      copies_stacks (header) && cg_processor_find (cg_perf_header_get_machine (header)) == NULL;
  self->has_times = cg_perf_header_has_times (header);
  self->n_samples += cg_perf_stream_count_skimmed (stream);
  /* Newer versions of perf report the same losses in both ways. */
  self->n_lost = MAX (survey.n_lost_records, survey.n_lost_samples);
  cg_perf_processes_settle (self->processes);
  cg_perf_objects_settle (self->objects, header->build_ids, header->release);
  return TRUE;
}
