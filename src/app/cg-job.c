#include "app/cg-job.h"

typedef struct
{
  CgJob *job;
  const CgJobKind *kind;
  gpointer input;
  gpointer owner;
} Run;

static guint n_running;

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;
  GError *error = NULL;
  gpointer result = NULL;

  if (!g_cancellable_set_error_if_cancelled (cancellable, &error))
    result = run->kind->work (run->input, cancellable, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, NULL);
}

static void
on_finished (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Run *run = data;
  g_autoptr (GError) error = NULL;
  gpointer result = g_task_propagate_pointer (G_TASK (task), &error);

  if (!g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (task))))
    {
      g_clear_object (&run->job->cancellable);
      run->kind->done (run->owner, result, error);
    }
  if (result != NULL && run->kind->free_result != NULL)
    run->kind->free_result (result);
  run->kind->free_input (run->input);
  n_running--;
}

void
cg_job_start (CgJob *self, const CgJobKind *kind, gpointer input, gpointer owner)
{
  Run *run = g_memdup2 (&(Run){ self, kind, input, owner }, sizeof (Run));
  g_autoptr (GTask) task = NULL;

  cg_job_cancel (self);
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_finished, run);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, run, NULL);
  g_task_run_in_thread (task, work);
  n_running++;
}

void
cg_job_cancel (CgJob *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

gboolean
cg_jobs_are_idle (void)
{
  return n_running == 0;
}
