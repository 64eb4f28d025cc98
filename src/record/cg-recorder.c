/* The process and its threads: starting up, forks, and threads that come and go. */
#include "record/cg-recorder.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Later threads take over the records of those that have ended. */
#define MAX_THREAD_RECORDS 1000

CgRecorder cg_recorder = { .lock = PTHREAD_MUTEX_INITIALIZER };
_Thread_local CgThread *cg_this_thread;
int callgaze_private_clocks;
_Thread_local size_t callgaze_private_depth;

static pthread_key_t exit_key;
static bool has_exit_key;

static CgThread *
claim_record (void)
{
  CgThread *latest = cg_recorder.threads;
  CgThread *self;

  for (self = latest != NULL && latest->number >= MAX_THREAD_RECORDS ? latest : NULL; self != NULL;
       self = self->earlier)
    if (self->has_ended)
      {
        self->has_ended = false;
        self->id = 0;
        return self;
      }
  self = calloc (1, sizeof *self);
  if (self == NULL)
    return NULL;
  self->current = &self->root;
  self->root.id = UINT32_MAX;
  self->earlier = latest;
  self->number = latest != NULL ? latest->number + 1 : 1;
  self->id = gettid ();
  pthread_getname_np (pthread_self (), self->name, sizeof self->name);
  return cg_recorder.threads = self;
}

CgThread *
cg_thread_get (void)
{
  if (cg_this_thread != NULL)
    return cg_this_thread;
  pthread_mutex_lock (&cg_recorder.lock);
  cg_this_thread = claim_record ();
  pthread_mutex_unlock (&cg_recorder.lock);
  if (has_exit_key)
    pthread_setspecific (exit_key, cg_this_thread);
  return cg_this_thread;
}

static void
on_thread_exit (void *data)
{
  CgThread *self = data;

  while (callgaze_private_depth > 0)
    {
      const CgNode *timer = self->frames[callgaze_private_depth - 1].timer;

      cg_recorder_warn (CALLGAZE_OK, "\"%s\" was still open when its thread ended", timer->name);
      callgaze_end_sized (timer->name, timer->length);
    }
  cg_this_thread = NULL;
  pthread_mutex_lock (&cg_recorder.lock);
  pthread_getname_np (pthread_self (), self->name, sizeof self->name);
  self->has_ended = true;
  pthread_mutex_unlock (&cg_recorder.lock);
}

callgaze_status
cg_recorder_warn (callgaze_status status, const char *format, ...)
{
  va_list arguments;
  char *message;

  pthread_mutex_lock (&cg_recorder.lock);
  va_start (arguments, format);
  if (cg_recorder.n_warnings < CG_MAX_RECORDED_WARNINGS)
    cg_recorder.warnings[cg_recorder.n_warnings] =
        vasprintf (&message, format, arguments) >= 0 ? message : NULL;
  va_end (arguments);
  cg_recorder.n_warnings++;
  pthread_mutex_unlock (&cg_recorder.lock);
  return status;
}

callgaze_status
callgaze_annotate (const char *text)
{
  char *copy = text != NULL ? strdup (text) : NULL;

  if (text != NULL && copy == NULL)
    return CALLGAZE_ERROR_MEMORY;
  pthread_mutex_lock (&cg_recorder.lock);
  free (cg_recorder.annotation);
  cg_recorder.annotation = copy;
  pthread_mutex_unlock (&cg_recorder.lock);
  return CALLGAZE_OK;
}

static void
lock (void)
{
  pthread_mutex_lock (&cg_recorder.lock);
}

static void
unlock (void)
{
  pthread_mutex_unlock (&cg_recorder.lock);
}

static void
note_start (void)
{
  cg_recorder.date = time (NULL);
  cg_recorder.start = cg_read_clock (CLOCK_MONOTONIC);
}

/* The child is one thread, whose open timers go on, and whose figures start from nothing. */
static void
on_forked (void)
{
  CgThread *self = cg_recorder.threads = cg_this_thread;

  note_start ();
  for (uint64_t i = 0; i < cg_recorder.n_warnings && i < CG_MAX_RECORDED_WARNINGS; i++)
    free (cg_recorder.warnings[i]);
  cg_recorder.n_warnings = 0;
  if (self != NULL)
    {
      self->earlier = NULL;
      self->id = gettid ();
      cg_thread_catch_up (self);
      for (size_t i = 0; i < callgaze_private_depth; i++)
        memcpy (self->frames[i].timer->since, self->now, sizeof self->now);
    }
  cg_recorder_reset (NULL);
  unlock ();
}

__attribute__ ((constructor (101))) static void
start_up (void)
{
  note_start ();
  has_exit_key = pthread_key_create (&exit_key, on_thread_exit) == 0;
  pthread_atfork (lock, unlock, on_forked);
}
