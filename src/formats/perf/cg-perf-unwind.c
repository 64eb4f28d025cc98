/* The second pass over a recording. The threads take turns at fetching a batch of records, and each
 * boils its samples down to a few words, so the copies of the stacks are never all in memory. */
#include "formats/perf/cg-perf-recording.h"

#include "base/cg-limits.h"
#include "base/cg-parallel.h"
#include "formats/perf/cg-perf-limits.h"
#include "formats/perf/cg-perf-stream.h"
#include "formats/perf/cg-perf-walker.h"

#define SOURCE_MASK ((1U << 28) - 1)

typedef struct
{
  CgPerfRecording *recording;
  GMutex lock; /* over the rest, and the recording's batches and counts */
  CgPerfStream *stream;
  GError *failure;
  guint64 n_samples;
  guint64 n_nodes;
} Pass;

/* The leader of a group may carry the running totals of all its members. */
static void
add_sample (const CgPerfHeader *header, const CgPerfFields *fields, CgPerfSample sample,
            CgPerfSampleBatch *result)
{
  const CgPerfEvent *event = &header->events.items[fields->event];
  CgPerfCursor counters = fields->counters;
  guint64 id;

  if (!(event->sample_type & PERF_SAMPLE_READ) || !(event->read_format & PERF_FORMAT_ID))
    {
      sample.source = fields->event & SOURCE_MASK;
      cg_vector_push (&result->samples, sample);
      return;
    }
  sample.is_total = TRUE;
  while (cg_perf_take_counter (event, &counters, &id, &sample.value))
    {
      const CgId counter = cg_id_map_find (&header->ids, id);

      sample.source = counter & SOURCE_MASK;
      if (counter != CG_NONE)
        cg_vector_push (&result->samples, sample);
    }
}

/* Returns how many samples could not be read. */
static guint
unwind_batch (const CgPerfRecording *recording, CgPerfWalker *walker, CgPerfBatch *batch,
              CgPerfSampleBatch *result)
{
  guint64 position = batch->position;
  guint n_unreadable = 0;

  for (CgPerfRecord record; cg_perf_take_record (&batch->records, &record); position += record.size)
    {
      CgPerfFields fields;
      CgPerfEnding ending;
      CgId node;

      if (record.type != PERF_RECORD_SAMPLE)
        continue;
      if (!cg_perf_parse_sample (recording->header, &record, &fields))
        {
          n_unreadable++;
          continue;
        }
      fields.time = recording->has_times ? fields.time : position;
      node = cg_perf_walker_walk (walker, &fields, &ending);
      add_sample (recording->header, &fields,
                  (CgPerfSample){ fields.time, fields.period, fields.process, fields.thread, node,
                                  .ending = ending & 7 },
                  result);
    }
  cg_vector_shrink (&result->samples);
  return n_unreadable;
}

static gboolean
fetch (Pass *pass, CgPerfBatch *batch)
{
  return pass->failure == NULL
         && cg_perf_limit_check (CG_PERF_LIMIT_SAMPLES, pass->n_samples, &pass->failure)
         && cg_limit_check (CG_LIMIT_CONTEXTS, pass->n_nodes, &pass->failure)
         && cg_perf_recording_advance (pass->recording, CG_PERF_UNWINDING,
                                       cg_perf_stream_get_progress (pass->stream), &pass->failure)
         && cg_perf_stream_next (pass->stream, batch, &pass->failure);
}

static void
unwind_batches (guint thread, gpointer data)
{
  Pass *pass = data;
  CgPerfRecording *recording = pass->recording;
  CgPerfStackTree tree = { 0 };
  g_autoptr (CgPerfWalker) walker = cg_perf_walker_new (recording, &tree);
  CgPerfBatch batch = { 0 };

  g_mutex_lock (&pass->lock);
  while (fetch (pass, &batch))
    {
      const gsize number = recording->batches.length, n_nodes = tree.nodes.length;
      CgPerfSampleBatch result = { .tree = thread };
      guint n_unreadable;

      cg_vector_push (&recording->batches, result);
      g_mutex_unlock (&pass->lock);
      n_unreadable = unwind_batch (recording, walker, &batch, &result);
      g_mutex_lock (&pass->lock);
      recording->batches.items[number] = result;
      recording->n_unreadable += n_unreadable;
      pass->n_samples += result.samples.length;
      pass->n_nodes += tree.nodes.length - n_nodes;
    }
  g_mutex_unlock (&pass->lock);
  cg_vector_clear (&batch.buffer);
  cg_index_clear (&tree.place_index);
  cg_index_clear (&tree.node_index);
  recording->trees[thread] = tree;
}

gboolean
cg_perf_unwind (CgPerfRecording *self, GError **error)
{
  g_autoptr (CgPerfStream) stream =
      cg_perf_stream_new (self->descriptor, self->reading->folder, self->header, FALSE);
  Pass pass = { .recording = self, .stream = stream };

  g_mutex_init (&pass.lock);
  cg_run_in_parallel (self->n_threads, unwind_batches, &pass);
  g_mutex_clear (&pass.lock);
  if (pass.failure != NULL)
    g_propagate_error (error, pass.failure);
  return pass.failure == NULL;
}
