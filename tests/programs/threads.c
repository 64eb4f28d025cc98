/* Uses the recorder from several threads while the first reads, resets and writes. Then it forks.
 */
#include <callgaze-record.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#define N_THREADS 4

static void *
work (void *unused)
{
  char name[20];

  for (int i = 0; i < 20000; i++)
    {
      CALLGAZE_SCOPE ("work");

      (void) snprintf (name, sizeof name, "item %d", i % 300);
      callgaze_start (name);
      callgaze_add ("wait", 1);
      callgaze_end (name);
    }
  callgaze_end ("never started");
  return NULL;
}

int
main (void)
{
  pthread_t threads[N_THREADS];
  callgaze_stats stats;
  int status = 0;

  for (int i = 0; i < N_THREADS; i++)
    pthread_create (&threads[i], NULL, work, NULL);
  for (int i = 0; i < 20; i++)
    {
      callgaze_get_stats ("work", &stats);
      callgaze_reset ("wait");
      callgaze_activate (i % 2 ? CALLGAZE_CLOCKS_WALL : CALLGAZE_CLOCKS_FULL);
      status |= callgaze_write ("meanwhile.callgaze") != CALLGAZE_OK
                || callgaze_report (stdout) != CALLGAZE_OK;
    }
  for (int i = 0; i < N_THREADS; i++)
    pthread_join (threads[i], NULL);

  callgaze_start ("forking");
  if (fork () == 0)
    callgaze_add ("child", 1);
  else
    wait (NULL);
  callgaze_end ("forking");
  return status;
}
