#include "formats/perf-script/cg-perf-batches.h"

#include "base/cg-parallel.h"
#include "formats/io/cg-lines.h"

#define BATCH_BYTES ((gsize) 256 << 10)
#define MAX_CACHED_BYTES (4 << 20)
#define MAX_THREADS 8

typedef struct
{
  CgPerfBatch batch;
  CG_VECTOR (char) text;
  gboolean is_sorted; /* under the lock */
} Slot;

/* The slots form a ring. Those from `n_lent` to `n_filled` belong to the pool until they are
 * sorted. */
struct _CgPerfBatches
{
  CgLines lines;
  GError *failure;
  gboolean has_ended;
  guint n_threads;
  GThreadPool *pool; /* NULL until a second batch is needed, and if no thread can be started */
  GMutex lock;
  GCond sorted;
  gsize n_filled;
  gsize n_lent;
  Slot slots[MAX_THREADS + 1];
};

CgId
cg_frame_cache_find (CgFrameCache *self, CgSpan text)
{
  CgId id;

  if (self->texts == NULL)
    self->texts = cg_symbols_new ();
  id = cg_symbols_intern (self->texts, text.start, strnlen (text.start, cg_span_length (text)));
  while (self->frames.length <= id)
    cg_vector_push (&self->frames, ((CgPrintedFrame){ .name = CG_NONE }));
  return id;
}

void
cg_frame_cache_trim (CgFrameCache *self)
{
  if (self->texts != NULL && self->texts->text.length > MAX_CACHED_BYTES)
    cg_frame_cache_clear (self);
}

void
cg_frame_cache_clear (CgFrameCache *self)
{
  g_clear_pointer (&self->texts, cg_symbols_unref);
  cg_vector_clear (&self->frames);
}

/* Headers and frames can both be indented with spaces, or not at all, so only a tab saves trying
 * each. */
static CgPerfLine
sort_line (CgPerfBatch *batch, CgSpan text)
{
  CgPerfHeader header;

  if (text.start == text.end)
    return (CgPerfLine){ text, CG_PERF_BLANK, CG_NONE };
  if (*text.start == '#' && cg_perf_is_comment (text))
    return (CgPerfLine){ text, CG_PERF_COMMENT, CG_NONE };
  if (*text.start == '\t' || !cg_perf_parse_header (text, &header))
    return (CgPerfLine){ text, CG_PERF_DETAIL, cg_frame_cache_find (&batch->cache, text) };
  cg_vector_push (&batch->headers, header);
  return (CgPerfLine){ text, CG_PERF_HEADER, (CgId) batch->headers.length - 1 };
}

static void
sort_lines (gpointer data, gpointer owner)
{
  CgPerfBatches *self = owner;
  Slot *slot = data;
  CgPerfBatch *batch = &slot->batch;
  const char *end = slot->text.items + slot->text.length;

  batch->lines.length = batch->headers.length = 0;
  cg_frame_cache_trim (&batch->cache);
  for (const char *start = slot->text.items, *newline; start < end; start = newline + 1)
    {
      newline = cg_find_newline (start);
      cg_vector_push (&batch->lines,
                      sort_line (batch, (CgSpan){ start, cg_trim_end (start, newline) }));
    }
  g_mutex_lock (&self->lock);
  slot->is_sorted = TRUE;
  g_cond_signal (&self->sorted);
  g_mutex_unlock (&self->lock);
}

static void
start_pool (CgPerfBatches *self)
{
  g_autoptr (GError) error = NULL;

  self->pool = g_thread_pool_new (sort_lines, self, (int) self->n_threads, TRUE, &error);
  if (error != NULL && self->pool != NULL)
    g_thread_pool_free (g_steal_pointer (&self->pool), TRUE, FALSE);
}

static void
fill_slot (CgPerfBatches *self)
{
  Slot *slot = &self->slots[self->n_filled % (self->n_threads + 1)];
  CgSpan run;

  slot->text.length = 0;
  while (slot->text.length < BATCH_BYTES && !self->has_ended)
    if (cg_lines_next (&self->lines, &run.start, &run.end, &self->failure))
      memcpy (cg_vector_extend (&slot->text, cg_span_length (run)), run.start,
              cg_span_length (run));
    else
      self->has_ended = TRUE;
  if (slot->text.length == 0)
    return;
  slot->batch.lacks_last_newline = self->lines.lacks_last_newline;
  slot->is_sorted = FALSE;
  if (++self->n_filled == 2 && self->n_threads > 1)
    start_pool (self);
  if (self->pool != NULL)
    g_thread_pool_push (self->pool, slot, NULL);
  else
    sort_lines (slot, self);
}

CgPerfBatch *
cg_perf_batches_next (CgPerfBatches *self, GError **error)
{
  Slot *slot = &self->slots[self->n_lent % (self->n_threads + 1)];

  while (!self->has_ended && self->n_filled - self->n_lent <= self->n_threads)
    fill_slot (self);
  if (self->n_lent == self->n_filled)
    {
      if (self->failure != NULL)
        g_propagate_error (error, g_steal_pointer (&self->failure));
      return NULL;
    }
  g_mutex_lock (&self->lock);
  while (!slot->is_sorted)
    g_cond_wait (&self->sorted, &self->lock);
  g_mutex_unlock (&self->lock);
  self->n_lent++;
  return &slot->batch;
}

CgPerfBatches *
cg_perf_batches_new (CgInput *input)
{
  CgPerfBatches *self = g_new0 (CgPerfBatches, 1);

  cg_lines_init (&self->lines, input);
  self->n_threads = cg_count_threads (MAX_THREADS);
  g_mutex_init (&self->lock);
  g_cond_init (&self->sorted);
  return self;
}

void
cg_perf_batches_free (CgPerfBatches *self)
{
  if (self->pool != NULL)
    g_thread_pool_free (self->pool, TRUE, TRUE);
  for (Slot *slot = self->slots; slot < self->slots + G_N_ELEMENTS (self->slots); slot++)
    {
      cg_vector_clear (&slot->text);
      cg_vector_clear (&slot->batch.lines);
      cg_vector_clear (&slot->batch.headers);
      cg_frame_cache_clear (&slot->batch.cache);
    }
  cg_lines_clear (&self->lines);
  g_clear_error (&self->failure);
  g_cond_clear (&self->sorted);
  g_mutex_clear (&self->lock);
  g_free (self);
}
