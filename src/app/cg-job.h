/* Work on another thread, whose result is dropped if it has been superseded. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Runs on another thread. Returns the result, or NULL and an error. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);
  /* Runs on the main thread, unless the job was cancelled. Borrows its arguments. */
  void (*done) (gpointer owner, gpointer result, const GError *error);
  GDestroyNotify free_input;
  GDestroyNotify free_result; /* NULL if the result belongs to the input */
} CgJobKind;

/* A place for one job at a time. Zero-initialise it, and cancel it before its owner goes. */
typedef struct
{
  GCancellable *cancellable; /* NULL while no job runs */
} CgJob;

/* Cancels the job before it. Takes ownership of @input. @kind must be static. */
void cg_job_start (CgJob *self, const CgJobKind *kind, gpointer input, gpointer owner);
void cg_job_cancel (CgJob *self);

static inline gboolean
cg_job_is_running (const CgJob *self)
{
  return self->cancellable != NULL;
}

/* Whether every thread of every job has ended, those of cancelled jobs too. */
gboolean cg_jobs_are_idle (void);
