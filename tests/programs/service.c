/* A service and its worker, neither of which reaches exit(). Each waits for a periodic write. */

#include <callgaze-record.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void
serve (const char *name, int n_times, const char *path)
{
  for (int i = 0; i < n_times; i++)
    {
      callgaze_start (name);
      callgaze_end (name);
    }
  /* The first write that is seen may have begun before the work ended. */
  for (int n_seen = 0, n_tries = 0; n_seen < 3 && n_tries < 20000; n_tries++)
    {
      n_seen += (n_seen < 2 ? unlink (path) : access (path, F_OK)) == 0;
      usleep (1000);
    }
}

int
main (void)
{
  const pid_t worker = fork ();
  char path[64];

  if (worker == 0)
    {
      (void) snprintf (path, sizeof path, "service.%d.callgaze", getpid ());
      serve ("job", 7, path);
      _exit (0);
    }
  waitpid (worker, NULL, 0);
  serve ("request", 5, "service.callgaze");
  return raise (SIGTERM);
}
