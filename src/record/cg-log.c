#include "record/cg-log.h"

#include <stdlib.h>

#define CHUNK_CHANGES 256
#define FIRST_ROWS 64

typedef struct
{
  int64_t time : 63;
  bool is_start : 1;
  const CgNode *context;
} Change;

struct CgChunk
{
  CgThread *thread;
  CgChunk *next;      /* of its thread */
  CgChunk *next_full; /* of any thread, in the order in which they were filled */
  _Atomic size_t length;
  Change changes[CHUNK_CHANGES];
};

static struct
{
  CgChunk *oldest; /* of the full chunks, and so also the first of its thread */
  CgChunk *latest;
  size_t n_full;
  size_t max_full;
  int64_t since;
  bool has_overflowed;
} chunks;

static void
drop_oldest (void)
{
  CgChunk *chunk = chunks.oldest;

  chunks.oldest = chunk->next_full;
  chunks.n_full--;
  chunk->thread->first_chunk = chunk->next;
  free (chunk);
}

/* Without memory it returns NULL, and the thread's log ends. */
static CgChunk *
add_chunk (CgThread *thread, Change first)
{
  CgChunk *chunk = malloc (sizeof *chunk);
  CgChunk *full = thread->last_chunk;

  if (chunk == NULL)
    return NULL;
  chunk->thread = thread;
  chunk->next = chunk->next_full = NULL;
  chunk->changes[0] = first;
  atomic_init (&chunk->length, 1);

  pthread_mutex_lock (&cg_recorder.lock);
  *(full != NULL ? &full->next : &thread->first_chunk) = thread->last_chunk = chunk;
  if (full != NULL)
    {
      *(chunks.n_full++ > 0 ? &chunks.latest->next_full : &chunks.oldest) = full;
      chunks.latest = full;
    }
  for (; chunks.n_full > chunks.max_full; drop_oldest ())
    chunks.has_overflowed |= chunks.oldest->changes[CHUNK_CHANGES - 1].time >= chunks.since;
  pthread_mutex_unlock (&cg_recorder.lock);
  return chunk;
}

void
cg_log_change (CgThread *thread, bool is_start)
{
  const Change change = { thread->now[CG_WALL] & (INT64_MAX >> 1), is_start, thread->current };
  CgChunk *chunk = thread->last_chunk;
  const size_t length =
      chunk != NULL ? atomic_load_explicit (&chunk->length, memory_order_relaxed) : CHUNK_CHANGES;

  if (thread->lacks_log)
    return;
  if (length < CHUNK_CHANGES)
    {
      chunk->changes[length] = change;
      atomic_store_explicit (&chunk->length, length + 1, memory_order_release);
    }
  else if (add_chunk (thread, change) == NULL)
    {
      thread->lacks_log = true;
      cg_recorder_warn (CALLGAZE_ERROR_MEMORY, "There is no memory to log more intervals");
    }
}

/* What has been logged stays when the log is turned off. */
void
cg_log_set_limit (size_t n_intervals)
{
  if (n_intervals > 0)
    chunks.max_full = (2 * n_intervals + CHUNK_CHANGES - 1) / CHUNK_CHANGES;
}

/* Each thread's current chunk stays, and its last change says where the thread is. */
void
cg_log_reset (int64_t time)
{
  while (chunks.n_full > 0)
    drop_oldest ();
  chunks.since = time;
  chunks.has_overflowed = false;
}

bool
cg_log_has_overflowed (void)
{
  return chunks.has_overflowed;
}

void
cg_intervals_clear (CgIntervals *self)
{
  free (self->steps);
  free (self->lengths);
  free (self->contexts);
  free (self->insides);
}

/* Follows a thread through its changes. Until the end, `steps` holds the starts themselves. */
typedef struct
{
  CgIntervals *rows;
  size_t capacity;
  size_t first_context;
  const CgNode *context;
  size_t depth;
  size_t open; /* the row of `context`, if the depth is not 0 */
} Replay;

static bool
grow (void *column, size_t size)
{
  void *grown = realloc (*(void **) column, size);

  if (grown != NULL)
    *(void **) column = grown;
  return grown != NULL;
}

static bool
make_room (Replay *self, size_t n_more)
{
  CgIntervals *rows = self->rows;

  if (rows->n_rows + n_more <= self->capacity)
    return true;
  self->capacity = 2 * rows->n_rows + n_more + FIRST_ROWS;
  return grow (&rows->steps, self->capacity * sizeof *rows->steps)
         && grow (&rows->lengths, self->capacity * sizeof *rows->lengths)
         && grow (&rows->contexts, self->capacity * sizeof *rows->contexts)
         && grow (&rows->insides, self->capacity * sizeof *rows->insides);
}

/* Ends the intervals up to the context that the old and the new one share, and starts those from
 * there down to the new one. That is mostly one of either, and more where timers overlap. */
static bool
move_to (Replay *self, const CgNode *context, int64_t time)
{
  CgIntervals *rows = self->rows;
  const CgNode *shared = context;
  size_t n_new = 0;

  /* A context is made after its parent, and the root's id plus 1 is 0. */
  while (shared != self->context)
    if (shared->id + 1 > self->context->id + 1)
      {
        shared = shared->parent;
        n_new++;
      }
    else
      {
        rows->lengths[self->open] = time - rows->steps[self->open];
        self->open -= (size_t) rows->insides[self->open];
        self->context = self->context->parent;
        self->depth--;
      }
  if (!make_room (self, n_new))
    return false;
  self->context = context;
  for (size_t row = rows->n_rows + n_new; row-- > rows->n_rows; context = context->parent)
    {
      rows->steps[row] = time;
      rows->contexts[row] = (int32_t) (self->first_context + context->id);
      rows->insides[row] = row > rows->n_rows ? 1
                           : self->depth > 0  ? (int32_t) (row - self->open)
                                              : 0;
    }
  rows->n_rows += n_new;
  self->depth += n_new;
  self->open = n_new > 0 ? rows->n_rows - 1 : self->open;
  return true;
}

bool
cg_log_list_intervals (const CgThread *thread, size_t n_contexts, size_t first_context, int64_t end,
                       CgIntervals *intervals)
{
  Replay replay = { .rows = intervals, .first_context = first_context, .context = &thread->root };
  const Change *earlier = NULL; /* the last one before a reset */
  bool is_first = true;

  for (const CgChunk *chunk = thread->first_chunk; chunk != NULL; chunk = chunk->next)
    for (size_t i = 0, n = atomic_load_explicit (&chunk->length, memory_order_acquire); i < n; i++)
      {
        const Change *change = &chunk->changes[i];

        /* The thread has gone on since the caller looked. This is its last chunk. */
        if (change->context != &thread->root && change->context->id >= n_contexts)
          break;
        if (change->time < chunks.since)
          {
            earlier = change;
            continue;
          }
        if (is_first
            && !(earlier != NULL
                     ? move_to (&replay, earlier->context, chunks.since)
                     : move_to (&replay,
                                change->is_start ? change->context->parent : change->context,
                                change->time)))
          return false;
        intervals->n_continued = is_first ? intervals->n_rows : intervals->n_continued;
        is_first = false;
        if (!move_to (&replay, change->context, change->time))
          return false;
        end = change->time > end ? change->time : end;
      }
  if (is_first && earlier != NULL && end > chunks.since)
    {
      if (!move_to (&replay, earlier->context, chunks.since))
        return false;
      intervals->n_continued = intervals->n_rows;
    }
  if (!move_to (&replay, &thread->root, end))
    return false;
  for (size_t row = intervals->n_rows; row-- > 0;)
    intervals->steps[row] -= row > 0 ? intervals->steps[row - 1] : cg_recorder.start;
  return true;
}
