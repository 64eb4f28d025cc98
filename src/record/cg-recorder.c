/* The process and its threads: starting up, forks and exits. */
#include "record/cg-log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Later threads take over the records of those that have ended. */
#define MAX_THREAD_RECORDS 1000
#define SUFFIX ".callgaze"

CgRecorder cg_recorder = { .lock = PTHREAD_MUTEX_INITIALIZER };
_Thread_local CgThread *cg_this_thread;
int callgaze_private_clocks;
_Thread_local size_t callgaze_private_depth;

static pthread_key_t exit_key;
static bool has_exit_key;
static char *output; /* absolute, as the program may change its folder */
static bool is_forked;
static int log_bit; /* under the lock */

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

void
callgaze_activate (callgaze_clocks clocks)
{
  const int chosen = clocks == CALLGAZE_CLOCKS_WALL ? CALLGAZE_CLOCKS_WALL : CALLGAZE_CLOCKS_FULL;

  pthread_mutex_lock (&cg_recorder.lock);
  __atomic_store_n (&callgaze_private_clocks, chosen | log_bit, __ATOMIC_RELAXED);
  pthread_mutex_unlock (&cg_recorder.lock);
}

callgaze_status
callgaze_log_intervals (size_t max_intervals)
{
  int clocks;

  if (max_intervals > CG_MAX_LOGGED)
    return cg_recorder_warn (CALLGAZE_ERROR_VALUE,
                             "At most %d intervals can be logged, so none are", CG_MAX_LOGGED);
  pthread_mutex_lock (&cg_recorder.lock);
  cg_log_set_limit (max_intervals);
  log_bit = max_intervals > 0 ? CG_CLOCKS_LOG : 0;
  clocks = __atomic_load_n (&callgaze_private_clocks, __ATOMIC_RELAXED);
  /* This fails only if recording has just been turned off. */
  if (clocks != 0)
    __atomic_compare_exchange_n (&callgaze_private_clocks, &clocks,
                                 (clocks & ~CG_CLOCKS_LOG) | log_bit, false, __ATOMIC_RELAXED,
                                 __ATOMIC_RELAXED);
  pthread_mutex_unlock (&cg_recorder.lock);
  return CALLGAZE_OK;
}

void
callgaze_deactivate (void)
{
  __atomic_store_n (&callgaze_private_clocks, 0, __ATOMIC_RELAXED);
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

  is_forked = true;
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

static void
read_log_limit (const char *text)
{
  char *end;
  const unsigned long long limit = strtoull (text, &end, 10);

  if (*end == '\0')
    callgaze_log_intervals (limit <= CG_MAX_LOGGED ? (size_t) limit : SIZE_MAX);
  else
    cg_recorder_warn (CALLGAZE_ERROR_VALUE, "CALLGAZE_INTERVALS is no number, so none are logged");
}

__attribute__ ((constructor (101))) static void
start_up (void)
{
  const char *path = secure_getenv ("CALLGAZE_OUTPUT");
  const char *clocks = secure_getenv ("CALLGAZE_CLOCKS");
  const char *log_limit = secure_getenv ("CALLGAZE_INTERVALS");
  char *folder;

  note_start ();
  has_exit_key = pthread_key_create (&exit_key, on_thread_exit) == 0;
  pthread_atfork (lock, unlock, on_forked);
  callgaze_annotate (secure_getenv ("CALLGAZE_ANNOTATION"));
  if (log_limit != NULL)
    read_log_limit (log_limit);
  if (path == NULL || *path == '\0')
    return;
  folder = *path != '/' ? getcwd (NULL, 0) : NULL;
  if (asprintf (&output, "%s%s%s", folder != NULL ? folder : "", folder != NULL ? "/" : "", path)
      < 0)
    output = NULL;
  free (folder);
  callgaze_activate (clocks != NULL && strcmp (clocks, "wall") == 0 ? CALLGAZE_CLOCKS_WALL
                                                                    : CALLGAZE_CLOCKS_FULL);
}

/* The process id replaces "%p". Without that, a forked child puts it before the suffix. */
static char *
dup_output_path (void)
{
  const char *mark = strstr (output, "%p");
  const size_t length = strlen (output);
  const bool has_suffix =
      length >= strlen (SUFFIX) && strcmp (output + length - strlen (SUFFIX), SUFFIX) == 0;
  const char *cut = mark != NULL ? mark : output + length - (has_suffix ? strlen (SUFFIX) : 0);
  char *path;

  if (mark == NULL && !is_forked)
    return strdup (output);
  return asprintf (&path, "%.*s%s%d%s", (int) (cut - output), output, mark != NULL ? "" : ".",
                   getpid (), mark != NULL ? cut + 2 : cut)
                 >= 0
             ? path
             : NULL;
}

__attribute__ ((destructor (101))) static void
write_at_exit (void)
{
  char *path = output != NULL ? dup_output_path () : NULL;

  if (path != NULL && callgaze_write (path) != CALLGAZE_OK)
    (void) fprintf (stderr, "callgaze-record: %s: %s\n", path, strerror (errno));
  free (path);
}
