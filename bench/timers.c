/* Times a start and an end of the recorder beside the clock reads that they need, and prints a
 * Markdown table. */
#include <callgaze-record.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define N_ROUNDS 31
#define N_PAIRS 9000

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

static void
read_wall (void)
{
  struct timespec now;

  for (int i = 0; i < 2 * N_PAIRS; i++)
    clock_gettime (CLOCK_MONOTONIC, &now);
}

static void
read_all (void)
{
  struct timespec now;
  struct rusage usage;

  for (int i = 0; i < 2 * N_PAIRS; i++)
    {
      clock_gettime (CLOCK_MONOTONIC, &now);
      clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
      getrusage (RUSAGE_THREAD, &usage);
    }
}

static void
by_name (void)
{
  for (int i = 0; i < N_PAIRS; i++)
    {
      callgaze_start ("assemble matrix");
      callgaze_end ("assemble matrix");
    }
}

static void
by_handle (void)
{
  for (int i = 0; i < N_PAIRS; i++)
    {
      CALLGAZE_SCOPE ("assemble matrix");
    }
}

static void
in_turns (void)
{
  for (int i = 0; i < N_PAIRS / 3; i++)
    {
      callgaze_start ("assemble matrix");
      callgaze_end ("assemble matrix");
      callgaze_start ("solve");
      callgaze_end ("solve");
      callgaze_start ("write results");
      callgaze_end ("write results");
    }
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
print_row (const char *label, void (*bare) (void))
{
  void (*const pairs[]) (void) = { bare, by_name, by_handle, in_turns };
  double times[4][N_ROUNDS] = { { 0 } };

  for (int round = 0; round < N_ROUNDS; round++)
    for (int kind = bare == NULL; kind < 4; kind++)
      {
        const double start = read_clock (CLOCK_MONOTONIC);

        pairs[kind]();
        times[kind][round] = (read_clock (CLOCK_MONOTONIC) - start) / N_PAIRS;
      }
  printf ("| %s |", label);
  for (int kind = 0; kind < 4; kind++)
    {
      qsort (times[kind], N_ROUNDS, sizeof (double), compare);
      printf (kind > 0 && bare != NULL ? " %.1f ns, %.2f× |" : " %.1f ns |",
              times[kind][N_ROUNDS / 2], times[kind][N_ROUNDS / 2] / times[0][N_ROUNDS / 2]);
    }
  printf ("\n");
}

int
main (void)
{
  printf ("| A start and an end | Bare clock reads | By name | By handle | Three names in turn "
          "|\n| --- | --- | --- | --- | --- |\n");
  print_row ("Deactivated", NULL);
  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  print_row ("Wall time", read_wall);
  callgaze_activate (CALLGAZE_CLOCKS_FULL);
  print_row ("Wall and CPU time", read_all);
  printf ("\n");
  return 0;
}
