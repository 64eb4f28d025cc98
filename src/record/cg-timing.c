/* Starting and ending timers: the hot path. */
#include "record/cg-log.h"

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
  return __atomic_load_n (&callgaze_private_clocks, __ATOMIC_RELAXED);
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

/* Where @n_clocks is a constant, the wall-only path has no loops and no branches. */
HOT void
catch_up (CgThread *self, int n_clocks)
{
  advance (self, CG_WALL, cg_read_clock (CLOCK_MONOTONIC));
  if (n_clocks > 1)
    advance_cpu (self);
}

HOT int
count_clocks (const CgThread *self)
{
  return self->reads_cpu ? CG_N_CLOCKS : 1;
}

void
cg_thread_catch_up (CgThread *self)
{
  catch_up (self, count_clocks (self));
}

static bool
is_valid (const char *name, size_t length)
{
  return name != NULL && length > 0 && length <= CG_MAX_NAME_BYTES;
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

/* Finds the context of @name under the thread's current one, and makes room for its frame. */
static callgaze_status
prepare (const char *name, size_t length, const char *group, CgNode **context)
{
  CgThread *self = cg_this_thread != NULL ? cg_this_thread : cg_thread_get ();

  *context = is_valid (name, length) && self != NULL
                     && (callgaze_private_depth < self->max_depth || deepen (self))
                 ? cg_thread_find_context (self, self->current, name, length, group)
                 : NULL;
  if (*context != NULL)
    return CALLGAZE_OK;
  return is_valid (name, length)
             ? cg_recorder_warn (CALLGAZE_ERROR_MEMORY,
                                 "There is no room for more timers, so \"%.*s\" is left out",
                                 (int) length, name)
             : refuse_name ();
}

HOT void
enter (CgThread *self, CgNode *context, int n_clocks)
{
  CgNode *const timer = context->timer;

  /* A serial number is never 0 or UINT32_MAX, to which TensorFlow Lite gives a meaning. */
  self->serial = (self->serial + 4) | 1;
  self->frames[callgaze_private_depth++] = (CgFrame){ timer, context, self->serial };
  self->guess = &context->after_start;
  catch_up (self, n_clocks);
  self->current = context;
  if (increase (&timer->n_open, 1) == 1)
    for (int clock = 0; clock < n_clocks; clock++)
      timer->since[clock] = self->now[clock];
}

static __attribute__ ((noinline)) callgaze_status
start_slowly (const char *name, size_t length, const char *group, int clocks)
{
  CgNode *context;
  const callgaze_status status = prepare (name, length, group, &context);
  CgThread *self = cg_this_thread;

  if (context == NULL)
    return status;
  /* An interval must end on the clocks that it started on. */
  if (self->reads_cpu != ((clocks & CALLGAZE_CLOCKS_FULL) != 0) && callgaze_private_depth == 0)
    {
      self->reads_cpu = !self->reads_cpu;
      atomic_store_explicit (&self->has_cpu_times, true, memory_order_relaxed);
    }
  self->logs = (clocks & CG_CLOCKS_LOG) != 0 || (self->logs && callgaze_private_depth > 0);
  self->is_quick = !self->reads_cpu && !self->lacks_contexts && !self->logs;
  if (self->guess != NULL)
    *self->guess = context;
  enter (self, context, count_clocks (self));
  if (self->logs)
    cg_log_change (self, true);
  return CALLGAZE_OK;
}

HOT callgaze_status
start (const char *name, size_t length, const char *group, int clocks)
{
  CgThread *self = cg_this_thread;
  CgNode *context;

  if (UNLIKELY (self == NULL || !self->is_quick || clocks != CALLGAZE_CLOCKS_WALL))
    return start_slowly (name, length, group, clocks);
  /* A guess has been entered before, so there is room for its frame. */
  context = *self->guess;
  if (UNLIKELY (context == NULL || name == NULL || !cg_node_is_named (context, name, length)))
    return start_slowly (name, length, group, clocks);
  enter (self, context, 1);
  return CALLGAZE_OK;
}

/* The timers that were started inside the one that has ended go on outside it. */
static __attribute__ ((noinline)) void
close_gap (CgThread *self, size_t position)
{
  for (; position < callgaze_private_depth; position++)
    {
      CgFrame frame = self->frames[position + 1];
      CgNode *context = cg_thread_find_context (self, self->current, frame.timer->name,
                                                frame.timer->length, NULL);

      self->lacks_contexts |= context == NULL;
      if (context == NULL)
        cg_recorder_warn (CALLGAZE_ERROR_MEMORY,
                          "There is no room for more timers, so the tree lacks some of \"%s\"",
                          frame.timer->name);
      self->current = frame.context = context != NULL ? context : self->current;
      self->frames[position] = frame;
    }
}

HOT void
leave (CgThread *self, CgNode *timer, CgNode *context, int n_clocks)
{
  increase (&context->values[CG_COUNT], 1);
  increase (&timer->values[CG_COUNT], 1);
  callgaze_private_depth--;
  catch_up (self, n_clocks);
  if (increase (&timer->n_open, -1) == 0)
    for (int clock = 0; clock < n_clocks; clock++)
      increase (&timer->values[clock], self->now[clock] - timer->since[clock]);
}

static callgaze_status
end_slowly (CgThread *self, size_t position)
{
  leave (self, self->frames[position].timer, self->frames[position].context, count_clocks (self));
  self->current = position > 0 ? self->frames[position - 1].context : &self->root;
  close_gap (self, position);
  if (self->logs)
    cg_log_change (self, false);
  self->is_quick &= !self->lacks_contexts;
  self->no_guess = NULL;
  self->guess = &self->no_guess;
  return CALLGAZE_OK;
}

HOT bool
can_end_quickly (const CgThread *self)
{
  return __builtin_expect (callgaze_private_depth > 0 && self->is_quick, 1);
}

HOT callgaze_status
end_quickly (CgThread *self)
{
  CgNode *const context = self->current;

  self->guess = &context->after_end;
  leave (self, context->timer, context, 1);
  self->current = context->parent;
  return CALLGAZE_OK;
}

callgaze_status
callgaze_start_sized (const char *name, size_t length)
{
  const int clocks = get_clocks ();

  return clocks != 0 ? start (name, length, NULL, clocks) : CALLGAZE_OK;
}

static __attribute__ ((noinline)) callgaze_status
end_any_name (CgThread *self, const char *name, size_t length)
{

  for (size_t position = self != NULL && name != NULL ? callgaze_private_depth : 0; position-- > 0;)
    if (cg_node_is_named (self->frames[position].timer, name, length))
      return end_slowly (self, position);
  if (get_clocks () == 0)
    return CALLGAZE_OK;
  return is_valid (name, length)
             ? cg_recorder_warn (CALLGAZE_ERROR_NOT_STARTED,
                                 "\"%.*s\" was ended, but is not open in that thread", (int) length,
                                 name)
             : refuse_name ();
}

callgaze_status
callgaze_end_sized (const char *name, size_t length)
{
  CgThread *self = cg_this_thread;

  if (UNLIKELY (!can_end_quickly (self) || name == NULL
                || !cg_node_is_named (self->current, name, length)))
    return end_any_name (self, name, length);
  return end_quickly (self);
}

HOT callgaze_handle
begin (const char *name, size_t length, const char *group)
{
  const int clocks = get_clocks ();

  return clocks != 0 && start (name, length, group, clocks) == CALLGAZE_OK
             ? (uint64_t) cg_this_thread->number << 32 | cg_this_thread->serial
             : 0;
}

callgaze_handle
callgaze_begin_sized (const char *name, size_t length)
{
  return begin (name, length, NULL);
}

callgaze_handle
cg_recorder_begin (const char *name, const char *group)
{
  return begin (name, strlen (name), group);
}

static __attribute__ ((noinline)) callgaze_status
end_any_handle (CgThread *self, callgaze_handle handle)
{

  if (handle == 0)
    return CALLGAZE_OK;
  for (size_t position = self != NULL && handle >> 32 == self->number ? callgaze_private_depth : 0;
       position-- > 0;)
    if (self->frames[position].serial == (uint32_t) handle)
      return end_slowly (self, position);
  return cg_recorder_warn (CALLGAZE_ERROR_STALE_HANDLE,
                           "A handle was ended twice, or in another thread than its own");
}

callgaze_status
callgaze_close_handle (callgaze_handle handle)
{
  CgThread *self = cg_this_thread;
  const size_t latest = callgaze_private_depth - 1;

  if (UNLIKELY (!can_end_quickly (self)
                || handle != ((uint64_t) self->number << 32 | self->frames[latest].serial)))
    return end_any_handle (self, handle);
  return end_quickly (self);
}

callgaze_status
cg_recorder_add (const char *name, const char *group, int64_t wall)
{
  callgaze_status status;
  CgNode *context;

  if (get_clocks () == 0)
    return CALLGAZE_OK;
  status = prepare (name, name != NULL ? strlen (name) : 0, group, &context);
  if (context == NULL)
    return status;
  if (wall < 0)
    return cg_recorder_warn (CALLGAZE_ERROR_VALUE, "A negative time for \"%s\" is left out", name);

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
