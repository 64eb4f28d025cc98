/* Each timer's figures over all threads. */
#include "record/cg-log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void
add_timer (callgaze_stats *stats, const CgNode *timer)
{
  stats->occurrences += cg_node_get (timer, CG_COUNT);
  stats->wall = (int64_t) ((uint64_t) stats->wall + (uint64_t) cg_node_get (timer, CG_WALL));
  stats->user += cg_node_get (timer, CG_USER);
  stats->system += cg_node_get (timer, CG_SYSTEM);
  stats->open += atomic_load_explicit (&timer->n_open, memory_order_relaxed);
}

callgaze_status
callgaze_get_stats (const char *name, callgaze_stats *stats)
{
  callgaze_status status = CALLGAZE_ERROR_NAME;

  if (stats == NULL)
    return CALLGAZE_ERROR_VALUE;
  *stats = (callgaze_stats){ 0 };
  pthread_mutex_lock (&cg_recorder.lock);
  for (const CgThread *thread = cg_recorder.threads; thread != NULL && name != NULL;
       thread = thread->earlier)
    for (const CgNode *timer = atomic_load (&thread->timers); timer != NULL; timer = timer->earlier)
      if (strcmp (timer->name, name) == 0)
        {
          add_timer (stats, timer);
          status = CALLGAZE_OK;
        }
  pthread_mutex_unlock (&cg_recorder.lock);
  return status;
}

/* Only its thread may write a value, so a reset notes what is to be taken off. */
static void
reset_nodes (CgNode *latest, const char *name)
{
  for (CgNode *node = latest; node != NULL; node = node->earlier)
    if (name == NULL || strcmp (node->name, name) == 0)
      for (int i = 0; i < CG_N_VALUES; i++)
        node->at_reset[i] = atomic_load_explicit (&node->values[i], memory_order_relaxed);
}

void
cg_recorder_reset (const char *name)
{
  for (const CgThread *thread = cg_recorder.threads; thread != NULL; thread = thread->earlier)
    {
      reset_nodes (atomic_load (&thread->timers), name);
      reset_nodes (atomic_load (&thread->contexts), name);
    }
  /* The caller's thread has just read the clock. */
  if (name == NULL)
    cg_log_reset (cg_this_thread != NULL ? cg_this_thread->now[CG_WALL]
                                         : cg_read_clock (CLOCK_MONOTONIC));
}

callgaze_status
callgaze_reset (const char *name)
{
  CgThread *self = cg_this_thread;

  /* The caller's own open timers start again now. */
  if (self != NULL)
    cg_thread_catch_up (self);
  for (size_t i = 0; self != NULL && i < callgaze_private_depth; i++)
    if (name == NULL || strcmp (self->frames[i].timer->name, name) == 0)
      memcpy (self->frames[i].timer->since, self->now, sizeof self->now);
  pthread_mutex_lock (&cg_recorder.lock);
  cg_recorder_reset (name);
  pthread_mutex_unlock (&cg_recorder.lock);
  return CALLGAZE_OK;
}

typedef struct
{
  const char *name;
  callgaze_stats stats;
} Row;

static int
compare_names (const void *a, const void *b)
{
  return strcmp (((const Row *) a)->name, ((const Row *) b)->name);
}

static int
compare_times (const void *first, const void *second)
{
  const Row *a = first;
  const Row *b = second;

  return a->stats.wall != b->stats.wall
             ? (a->stats.wall < b->stats.wall) - (a->stats.wall > b->stats.wall)
             : compare_names (a, b);
}

/* Under the lock. Returns false without memory. */
static bool
add_rows (const CgThread *thread, Row **rows, size_t *n_rows)
{
  const CgNode *latest = atomic_load (&thread->timers);
  const size_t n_sorted = *n_rows;
  Row *all = realloc (*rows, (n_sorted + (latest != NULL ? latest->id : 0) + 1) * sizeof *all);

  if (all == NULL)
    return false;
  *rows = all;
  for (const CgNode *timer = latest; timer != NULL; timer = timer->earlier)
    {
      const Row key = { .name = timer->name };
      Row *row = bsearch (&key, all, n_sorted, sizeof *all, compare_names);

      if (row == NULL)
        *(row = &all[(*n_rows)++]) = key;
      add_timer (&row->stats, timer);
    }
  qsort (all, *n_rows, sizeof *all, compare_names);
  return true;
}

callgaze_status
callgaze_report (FILE *stream)
{
  Row *rows = NULL;
  size_t n_rows = 0;
  bool is_whole = true;

  if (stream == NULL)
    return CALLGAZE_ERROR_VALUE;
  pthread_mutex_lock (&cg_recorder.lock);
  for (const CgThread *thread = cg_recorder.threads; thread != NULL && is_whole;
       thread = thread->earlier)
    is_whole = add_rows (thread, &rows, &n_rows);
  pthread_mutex_unlock (&cg_recorder.lock);

  if (n_rows > 0)
    qsort (rows, n_rows, sizeof *rows, compare_times);
  (void) fprintf (stream, "%12s %12s %12s %12s %5s  %s\n", "Wall (s)", "User (s)", "System (s)",
                  "Occurrences", "Open", "Timer");
  for (size_t i = 0; i < n_rows; i++)
    {
      const callgaze_stats *stats = &rows[i].stats;

      (void) fprintf (stream, "%12.6f %12.6f %12.6f %12" PRId64 " %5" PRId64 "  %s\n",
                      (double) stats->wall / CG_NANOSECONDS, (double) stats->user / CG_NANOSECONDS,
                      (double) stats->system / CG_NANOSECONDS, stats->occurrences, stats->open,
                      rows[i].name);
    }
  free (rows);
  return !is_whole                                 ? CALLGAZE_ERROR_MEMORY
         : fflush (stream) != 0 || ferror (stream) ? CALLGAZE_ERROR_OUTPUT
                                                   : CALLGAZE_OK;
}
