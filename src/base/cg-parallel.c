#include "base/cg-parallel.h"

guint
cg_count_threads (gsize most)
{
  return (guint) MIN (g_get_num_processors (), most);
}

typedef struct
{
  CgParallelFunc func;
  gpointer data;
  guint number;
  GThread *thread;
} Job;

static gpointer
run_job (gpointer data)
{
  const Job *job = data;

  job->func (job->number, job->data);
  return NULL;
}

void
cg_run_in_parallel (guint n_threads, CgParallelFunc func, gpointer data)
{
  g_autofree Job *jobs = g_new0 (Job, n_threads);

  for (guint i = 0; i < n_threads; i++)
    {
      jobs[i] = (Job){ func, data, i, NULL };
      if (i > 0)
        jobs[i].thread = g_thread_try_new ("worker", run_job, &jobs[i], NULL);
    }
  for (guint i = 0; i < n_threads; i++)
    if (jobs[i].thread != NULL)
      g_thread_join (jobs[i].thread);
    else
      run_job (&jobs[i]);
}

typedef struct
{
  CgTaskFunc tasks[2];
  gpointer data;
} Pair;

static void
run_one_of_pair (guint thread, gpointer data)
{
  const Pair *pair = data;

  pair->tasks[thread](pair->data);
}

void
cg_run_both (gboolean is_worth_a_thread, CgTaskFunc first, CgTaskFunc second, gpointer data)
{
  if (is_worth_a_thread && g_get_num_processors () > 1)
    {
      cg_run_in_parallel (2, run_one_of_pair, &(Pair){ { first, second }, data });
      return;
    }
  first (data);
  second (data);
}
