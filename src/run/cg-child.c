/* A process group would miss whatever calls setsid(), and would take the terminal from the program.
 * So a keeper stands between Callgaze and the program. As a subreaper it inherits every orphan, and
 * before it ends it kills its children until it has none. The kernel tells it if Callgaze dies. */
#include "run/cg-child.h"

#include "run/cg-processes.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define END_SIGNAL SIGUSR1
#define POLL_MILLISECONDS 20
#define GRACE_MICROSECONDS (4 * G_TIME_SPAN_SECOND)

typedef struct
{
  pid_t parent;
  guint64 max_bytes;
  gboolean leaves_terminal;
} Birth;

/* From here to become_keeper(), the code runs after fork(): it may not allocate or lock. */
static gboolean
kill_children (void)
{
  const int list = open ("/proc/thread-self/children", O_RDONLY);
  char text[4096];
  const gssize length = list >= 0 ? read (list, text, sizeof text) : -1;
  pid_t pid = 0;

  for (gssize i = 0; i < length; i++)
    if (text[i] != ' ')
      pid = pid * 10 + (text[i] - '0');
    else if (pid > 0)
      {
        kill (pid, SIGKILL);
        pid = 0;
      }
  close (list);
  return length > 0;
}

/* Ends as the program did, but leaves no core of Callgaze's memory. */
static G_NORETURN void
end_like (int status)
{
  sigset_t signals;

  if (WIFSIGNALED (status))
    {
      prctl (PR_SET_DUMPABLE, 0);
      sigemptyset (&signals);
      sigaddset (&signals, WTERMSIG (status));
      sigprocmask (SIG_UNBLOCK, &signals, NULL);
      kill (getpid (), WTERMSIG (status));
    }
  _exit (WEXITSTATUS (status));
}

static G_NORETURN void
keep (pid_t program)
{
  int status = SIGKILL, other_status;
  gboolean has_ended = FALSE;
  sigset_t signals;

  /* GLib waits for the last copy of a pipe of its own to close. */
  closefrom (0);
  sigemptyset (&signals);
  sigaddset (&signals, SIGCHLD);
  sigaddset (&signals, END_SIGNAL);
  while (!has_ended && sigwaitinfo (&signals, NULL) != END_SIGNAL)
    for (pid_t pid; (pid = waitpid (-1, &other_status, WNOHANG)) > 0;)
      if (pid == program)
        {
          status = other_status;
          has_ended = TRUE;
        }
  if (!has_ended)
    kill (program, SIGKILL);
  while (kill_children ())
    waitpid (-1, NULL, 0);
  end_like (status);
}

/* Returns only in the process that becomes the program. */
static void
become_keeper (gpointer data)
{
  const Birth *birth = data;
  struct rlimit limit;
  sigset_t signals;
  pid_t program;

  sigfillset (&signals);
  sigprocmask (SIG_SETMASK, &signals, NULL);
  /* What Callgaze ignores, the program would ignore too. SIGHUP stays as nohup has set it. */
  for (int number = SIGHUP + 1; number <= SIGSYS; number++)
    (void) signal (number, SIG_DFL);
  if (birth->leaves_terminal)
    setsid ();
  prctl (PR_SET_CHILD_SUBREAPER, 1);
  prctl (PR_SET_PDEATHSIG, END_SIGNAL);
  program = getppid () == birth->parent ? _Fork () : -1;
  if (program < 0)
    _exit (127);
  if (program > 0)
    keep (program);

  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (birth->max_bytes > 0 && getrlimit (RLIMIT_AS, &limit) == 0)
    {
      limit.rlim_cur = MIN (limit.rlim_cur, birth->max_bytes);
      setrlimit (RLIMIT_AS, &limit);
    }
  sigemptyset (&signals);
  sigprocmask (SIG_SETMASK, &signals, NULL);
}

/* First SIGINT, then SIGTERM, then SIGKILL. That spares the first process for one more step, as it
 * may be a profiler that only waits for the others. */
static void
press_to_stop (pid_t keeper, guint step)
{
  static const int signals[] = { SIGINT, SIGTERM, SIGKILL };
  g_autoptr (GArray) pids = cg_process_list_descendants (keeper);

  for (guint i = step == 2 ? 1 : 0; i < pids->len; i++)
    kill (g_array_index (pids, pid_t, i), signals[MIN (step, 2)]);
}

/* Waits a moment for output. Returns whether there was any. *@stream is -1 once it has ended. */
static gboolean
relay (int *stream, const CgControl *control)
{
  struct pollfd request = { .fd = *stream, .events = POLLIN };
  char bytes[16384];
  gssize length;

  if (poll (&request, 1, POLL_MILLISECONDS) <= 0)
    return FALSE;
  length = read (*stream, bytes, sizeof bytes);
  if (length > 0)
    control->on_output (bytes, (gsize) length, control->data);
  else if (length == 0 || errno != EINTR)
    {
      close (*stream);
      *stream = -1;
    }
  return length > 0;
}

static void
follow (const CgChild *child, CgControl *control, pid_t keeper, int *stream, int *status)
{
  gint64 next_step_time = 0;
  guint step = 0;

  while (waitpid (keeper, status, WNOHANG) == 0)
    {
      const CgStop stop = (CgStop) g_atomic_int_get (&control->stop);

      if (g_cancellable_is_cancelled (control->cancellable))
        kill (keeper, END_SIGNAL);
      else if (stop != CG_STOP_NOT_ASKED && g_get_monotonic_time () >= next_step_time)
        {
          if (step == 0 && child->stop_file != NULL)
            g_file_set_contents (child->stop_file, "", 0, NULL);
          if (step > 0 || stop != CG_STOP_SIGNALLED)
            press_to_stop (keeper, step);
          /* A profiler may need long to write a large file. */
          next_step_time = g_get_monotonic_time () + GRACE_MICROSECONDS * (step++ < 2 ? 1 : 15);
        }
      relay (stream, control);
    }
  while (*stream >= 0 && relay (stream, control))
    ;
}

static gboolean
open_stream (const char *path, int flags, int *descriptor, GError **error)
{
  if (path == NULL || (*descriptor = g_open (path, flags | O_CLOEXEC, 0600)) >= 0)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror (errno));
  return FALSE;
}

static void
close_stream (int descriptor)
{
  if (descriptor >= 0)
    close (descriptor);
}

gboolean
cg_child_run (const CgChild *child, CgControl *control, int *status, GError **error)
{
  const gboolean captures = control->on_output != NULL;
  Birth birth = { getpid (), child->max_bytes, captures };
  int input = -1, output = -1, ends[2] = { -1, -1 };
  GPid keeper;
  const gboolean has_started =
      !g_cancellable_set_error_if_cancelled (control->cancellable, error)
      && open_stream (child->input, O_RDONLY, &input, error)
      && open_stream (child->output, O_WRONLY | O_CREAT | O_TRUNC, &output, error)
      && (!captures || g_unix_open_pipe (ends, FD_CLOEXEC, error))
      && g_spawn_async_with_fds (
          child->folder, (char **) child->argv, (char **) child->environment,
          G_SPAWN_DO_NOT_REAP_CHILD | (captures || input >= 0 ? 0 : G_SPAWN_CHILD_INHERITS_STDIN),
          become_keeper, &birth, &keeper, input, output >= 0 ? output : ends[1], ends[1], error);

  close_stream (input);
  close_stream (output);
  close_stream (ends[1]);
  if (has_started)
    follow (child, control, keeper, &ends[0], status);
  close_stream (ends[0]);
  return has_started && !g_cancellable_set_error_if_cancelled (control->cancellable, error);
}
