#include "run/cg-perf-access.h"

#include "run/cg-run-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <linux/perf_event.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above this, which only some distributions' kernels know, users may measure nothing. */
#define MAX_PERMISSIVE_LEVEL 2

#define MIN_BUFFER_KIB 512
#define MAX_BUFFER_KIB 8192

/* Capabilities, containers and security modules all have a say, so the setting alone cannot tell.
 * Returns 0 or an errno. */
static int
try_event (int pid, gboolean with_kernel)
{
  struct perf_event_attr event = { .type = PERF_TYPE_SOFTWARE,
                                   .size = sizeof event,
                                   .config = PERF_COUNT_SW_CPU_CLOCK,
                                   .disabled = TRUE,
                                   .exclude_kernel = !with_kernel,
                                   .exclude_hv = TRUE };
  const long descriptor = syscall (SYS_perf_event_open, &event, pid, -1, -1, PERF_FLAG_FD_CLOEXEC);

  if (descriptor < 0)
    return errno;
  close ((int) descriptor);
  return 0;
}

static char *
explain_setting (void)
{
  g_autofree char *level = NULL;

  if (!g_file_get_contents ("/proc/sys/kernel/perf_event_paranoid", &level, NULL, NULL))
    return g_strdup (_ ("It has no setting perf_event_paranoid, so it lacks perf’s events."));
  if (g_ascii_strtoll (g_strstrip (level), NULL, 10) > MAX_PERMISSIVE_LEVEL)
    return g_strdup_printf (
        _ ("Its setting perf_event_paranoid is %s. At 2 you may measure your own programs, and at "
           "1 their waiting too. An administrator can set that with “sysctl "
           "kernel.perf_event_paranoid=1”."),
        level);
  return g_strdup_printf (_ ("Its setting perf_event_paranoid is %s, which allows it, so a "
                             "container or a security policy forbids it."),
                          level);
}

gboolean
cg_perf_check_access (int pid, gboolean *may_watch_kernel, GError **error)
{
  g_autofree char *setting = NULL;
  int code;

  *may_watch_kernel = try_event (pid, TRUE) == 0;
  code = *may_watch_kernel ? 0 : try_event (pid, FALSE);
  if (code == 0)
    return TRUE;
  setting = explain_setting ();
  g_set_error (error, CG_RUN_ERROR, CG_RUN_ERROR_REFUSED,
               _ ("The kernel does not let perf measure (%s). %s Callgrind needs no permission: it "
                  "counts instructions, and the program runs slower."),
               g_strerror (code), setting);
  return FALSE;
}

/* perf's usual buffer holds 30 copies of a stack, and loses samples on a busy machine. A larger one
 * counts as locked memory. */
guint
cg_perf_get_buffer_size (void)
{
  const guint64 n_processors = (guint64) sysconf (_SC_NPROCESSORS_CONF);
  struct rlimit limit = { 0 };
  guint size = MAX_BUFFER_KIB;

  getrlimit (RLIMIT_MEMLOCK, &limit);
  while (size > MIN_BUFFER_KIB && size * n_processors >= MIN (limit.rlim_cur / 1024, 128 * 1024))
    size /= 2;
  return size;
}
