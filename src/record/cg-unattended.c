/* Recording that the environment asks for, and the writes that need no call from the program: at
 * exit, and now and then for a program that may end without one. */
#include "record/cg-log.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".callgaze"
#define MIN_PERIOD_SECONDS 0.01
#define MAX_PERIOD_SECONDS 1e6

/* It is held for a whole write, and taken before the recorder's lock. */
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;
static char *output; /* absolute, as the program may change its folder */
static bool is_forked;
static bool has_exited;
static struct timespec period;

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

static void
write_output (bool is_last)
{
  static bool has_failed;
  char *path;

  pthread_mutex_lock (&writing);
  path = output != NULL && !has_exited ? dup_output_path () : NULL;
  has_exited |= is_last;
  if (path != NULL && callgaze_write (path) != CALLGAZE_OK && (is_last || !has_failed))
    {
      has_failed = true;
      (void) fprintf (stderr, "callgaze-record: %s: %s\n", path, strerror (errno));
    }
  pthread_mutex_unlock (&writing);
  free (path);
}

static bool
has_timers (void)
{
  bool has_threads;

  pthread_mutex_lock (&cg_recorder.lock);
  has_threads = cg_recorder.threads != NULL;
  pthread_mutex_unlock (&cg_recorder.lock);
  return has_threads;
}

static void *
keep_writing (void *unused)
{
  for (;;)
    {
      nanosleep (&period, NULL);
      if (has_timers ())
        write_output (false);
    }
  return NULL;
}

/* The thread blocks every signal, so that none of the program's is delivered to it. */
static void
start_writer (void)
{
  sigset_t all, before;
  pthread_t thread;

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &before);
  if (pthread_create (&thread, NULL, keep_writing, NULL) == 0)
    pthread_detach (thread);
  else
    cg_recorder_warn (CALLGAZE_ERROR_MEMORY, "No thread could be started for CALLGAZE_PERIOD");
  pthread_sigmask (SIG_SETMASK, &before, NULL);
}

static void
wait_for_write (void)
{
  pthread_mutex_lock (&writing);
}

static void
allow_writes (void)
{
  pthread_mutex_unlock (&writing);
}

static void
on_forked (void)
{
  is_forked = true;
  allow_writes ();
  if (period.tv_sec > 0 || period.tv_nsec > 0)
    start_writer ();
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

/* The program has not set a locale yet, so the decimal mark is a point. */
static void
read_period (const char *text)
{
  char *end;
  const double seconds = strtod (text, &end);

  if (*end != '\0' || !(seconds >= MIN_PERIOD_SECONDS && seconds <= MAX_PERIOD_SECONDS))
    {
      cg_recorder_warn (CALLGAZE_ERROR_VALUE,
                        "CALLGAZE_PERIOD is not from 0.01 to 1000000 seconds, so it is ignored");
      return;
    }
  period.tv_sec = (time_t) seconds;
  period.tv_nsec = (long) ((seconds - (double) period.tv_sec) * CG_NANOSECONDS);
  start_writer ();
}

/* It runs after the recorder's own start, so a fork takes the two locks in the right order. */
__attribute__ ((constructor (102))) static void
read_environment (void)
{
  const char *path = secure_getenv ("CALLGAZE_OUTPUT");
  const char *clocks = secure_getenv ("CALLGAZE_CLOCKS");
  const char *log_limit = secure_getenv ("CALLGAZE_INTERVALS");
  const char *seconds = secure_getenv ("CALLGAZE_PERIOD");
  char *folder;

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
  pthread_atfork (wait_for_write, allow_writes, on_forked);
  callgaze_activate (clocks != NULL && strcmp (clocks, "wall") == 0 ? CALLGAZE_CLOCKS_WALL
                                                                    : CALLGAZE_CLOCKS_FULL);
  if (seconds != NULL)
    read_period (seconds);
}

__attribute__ ((destructor (101))) static void
write_at_exit (void)
{
  write_output (true);
}
