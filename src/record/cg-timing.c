/* Starting and ending timers: the hot path. */
#include "record/cg-recorder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define HOT static inline __attribute__ ((always_inline))
#define UNLIKELY(condition) __builtin_expect (condition, 0)
#define MAX_DEPTH ((size_t) 1 << 20)
#define FIRST_DEPTH 32

HOT int
get_clocks (void)
{
  return atomic_load_explicit (&cg_recorder.clocks, memory_order_relaxed);
}

/* Only one thread ever writes, so this needs no locked instruction. */
HOT int64_t
increase (_Atomic int64_t *value, int64_t amount)
{
  const int64_t sum =
      (int64_t) ((uint64_t) atomic_load_explicit (value, memory_order_relaxed) + (uint64_t) amount);

  atomic_store_explicit (value, sum, memory_order_relaxed);
  return sum;
}

HOT void
advance (CgThread *self, int clock, int64_t now)
{
  increase (&self->current->values[clock], now - self->now[clock]);
  self->now[clock] = now;
}

static void
advance_cpu (CgThread *self)
{
  struct rusage usage;

  /* This makes the kernel bring the thread's times up to date, which it otherwise does at a tick.
   */
  cg_read_clock (CLOCK_THREAD_CPUTIME_ID);
  getrusage (RUSAGE_THREAD, &usage);
  advance (self, CG_USER, usage.ru_utime.tv_sec * CG_NANOSECONDS + usage.ru_utime.tv_usec * 1000);
  advance (self, CG_SYSTEM, usage.ru_stime.tv_sec * CG_NANOSECONDS + usage.ru_stime.tv_usec * 1000);
}

HOT void
catch_up (CgThread *self)
{
  advance (self, CG_WALL, cg_read_clock (CLOCK_MONOTONIC));
  if (UNLIKELY (self->reads_cpu))
    advance_cpu (self);
}

void
cg_thread_catch_up (CgThread *self)
{
  catch_up (self);
}

static bool
is_valid (const char *name)
{
  return name != NULL && *name != '\0'
         && strnlen (name, CG_MAX_NAME_BYTES + 1) <= CG_MAX_NAME_BYTES;
}

static callgaze_status
refuse_name (void)
{
  return cg_recorder_warn (CALLGAZE_ERROR_NAME,
                           "A timer's name is missing, or longer than %d bytes", CG_MAX_NAME_BYTES);
}

static bool
deepen (CgThread *self)
{
  const size_t depth = self->max_depth > 0 ? self->max_depth * 2 : FIRST_DEPTH;
  CgFrame *frames = depth <= MAX_DEPTH ? realloc (self->frames, depth * sizeof *frames) : NULL;

  if (frames == NULL)
    return false;
  self->frames = frames;
  self->max_depth = depth;
  return true;
}

/* Makes the context of @name the latest child of the thread's current one, with room for its frame.
 */
static __attribute__ ((noinline)) callgaze_status
prepare (const char *name, const char *group)
{
  CgThread *self = cg_thread_get ();
  CgNode *timer, *context;

  if (!is_valid (name))
    return refuse_name ();
  timer = self != NULL && (self->depth < self->max_depth || deepen (self))
              ? cg_thread_find_timer (self, name, group)
              : NULL;
  context = timer != NULL ? cg_thread_find_context (self, self->current, timer) : NULL;
  if (context == NULL)
    return cg_recorder_warn (CALLGAZE_ERROR_MEMORY,
                             "There is no room for more timers, so \"%s\" is left out", name);
  self->current->latest_child = context;
  return CALLGAZE_OK;
}

HOT callgaze_status
start (const char *name, const char *group, int clocks)
{
  CgThread *self = cg_this_thread;
  CgNode *context = self != NULL ? self->current->latest_child : NULL;

  if (UNLIKELY (context == NULL || name == NULL || self->depth == self->max_depth
                || strcmp (context->name, name) != 0))
    {
      const callgaze_status status = prepare (name, group);

      if (status != CALLGAZE_OK)
        return status;
      self = cg_this_thread;
      context = self->current->latest_child;
    }
  /* An interval must end on the clocks that it started on. */
  if (UNLIKELY (self->reads_cpu != (clocks == CALLGAZE_CLOCKS_FULL)) && self->depth == 0)
    {
      self->reads_cpu = !self->reads_cpu;
      atomic_store_explicit (&self->has_cpu_times, true, memory_order_relaxed);
    }
  /* TensorFlow Lite gives UINT32_MAX a meaning. */
  self->serial = self->serial < UINT32_MAX - 1 ? self->serial + 1 : 1;
  self->frames[self->depth++] = (CgFrame){ context->timer, context, self->serial };
  catch_up (self);
  self->current = context;
  if (increase (&context->timer->n_open, 1) == 1)
    for (int clock = 0; clock < (self->reads_cpu ? CG_N_CLOCKS : 1); clock++)
      context->timer->since[clock] = self->now[clock];
  return CALLGAZE_OK;
}

/* The timers that were started inside the one that has ended go on outside it. */
static __attribute__ ((noinline)) void
close_gap (CgThread *self, size_t position)
{
  for (; position < self->depth; position++)
    {
      CgFrame frame = self->frames[position + 1];
      CgNode *context = cg_thread_find_context (self, self->current, frame.timer);

      if (context == NULL)
        cg_recorder_warn (CALLGAZE_ERROR_MEMORY,
                          "There is no room for more timers, so the tree lacks some of \"%s\"",
                          frame.timer->name);
      self->current = frame.context = context != NULL ? context : self->current;
      self->frames[position] = frame;
    }
}

HOT void
end (CgThread *self, size_t position)
{
  const CgFrame frame = self->frames[position];

  catch_up (self);
  increase (&frame.context->values[CG_COUNT], 1);
  increase (&frame.timer->values[CG_COUNT], 1);
  if (increase (&frame.timer->n_open, -1) == 0)
    for (int clock = 0; clock < (self->reads_cpu ? CG_N_CLOCKS : 1); clock++)
      increase (&frame.timer->values[clock], self->now[clock] - frame.timer->since[clock]);
  self->current = position > 0 ? self->frames[position - 1].context : &self->root;
  if (UNLIKELY (position != --self->depth))
    close_gap (self, position);
}

callgaze_status
callgaze_start (const char *name)
{
  const int clocks = get_clocks ();

  return clocks != 0 ? start (name, NULL, clocks) : CALLGAZE_OK;
}

callgaze_status
callgaze_end (const char *name)
{
  CgThread *self = cg_this_thread;

  for (size_t position = self != NULL && name != NULL ? self->depth : 0; position-- > 0;)
    if (strcmp (self->frames[position].timer->name, name) == 0)
      {
        end (self, position);
        return CALLGAZE_OK;
      }
  if (get_clocks () == 0)
    return CALLGAZE_OK;
  return is_valid (name) ? cg_recorder_warn (
             CALLGAZE_ERROR_NOT_STARTED, "\"%s\" was ended, but is not open in that thread", name)
                         : refuse_name ();
}

HOT callgaze_handle
begin (const char *name, const char *group)
{
  const int clocks = get_clocks ();

  return clocks != 0 && start (name, group, clocks) == CALLGAZE_OK
             ? (uint64_t) cg_this_thread->number << 32 | cg_this_thread->serial
             : 0;
}

callgaze_handle
callgaze_begin (const char *name)
{
  return begin (name, NULL);
}

callgaze_handle
cg_recorder_begin (const char *name, const char *group)
{
  return begin (name, group);
}

callgaze_status
callgaze_end_handle (callgaze_handle handle)
{
  CgThread *self = cg_this_thread;

  if (handle == 0)
    return CALLGAZE_OK;
  for (size_t position = self != NULL && handle >> 32 == self->number ? self->depth : 0;
       position-- > 0;)
    if (self->frames[position].serial == (uint32_t) handle)
      {
        end (self, position);
        return CALLGAZE_OK;
      }
  return cg_recorder_warn (CALLGAZE_ERROR_STALE_HANDLE,
                           "A handle was ended twice, or in another thread than its own");
}

callgaze_status
cg_recorder_add (const char *name, const char *group, int64_t wall)
{
  callgaze_status status;
  CgNode *context;

  if (get_clocks () == 0)
    return CALLGAZE_OK;
  status = prepare (name, group);
  if (status != CALLGAZE_OK)
    return status;
  if (wall < 0)
    return cg_recorder_warn (CALLGAZE_ERROR_VALUE, "A negative time for \"%s\" is left out", name);
  context = cg_this_thread->current->latest_child;
  increase (&context->parent->values[CG_ADDED], wall);
  increase (&context->values[CG_WALL], wall);
  increase (&context->values[CG_COUNT], 1);
  increase (&context->timer->values[CG_WALL],
            atomic_load_explicit (&context->timer->n_open, memory_order_relaxed) == 0 ? wall : 0);
  increase (&context->timer->values[CG_COUNT], 1);
  return CALLGAZE_OK;
}

callgaze_status
callgaze_add (const char *name, int64_t wall_nanoseconds)
{
  return cg_recorder_add (name, NULL, wall_nanoseconds);
}
