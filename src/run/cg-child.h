/* Runs a program so that nothing it starts outlives it, a cancel, or Callgaze itself. Any thread;
 * it blocks. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  CG_STOP_NOT_ASKED,
  CG_STOP_ASKED,
  CG_STOP_SIGNALLED, /* by a terminal, which has interrupted the program too */
} CgStop;

/* How the caller follows and steers a run. Its pointers are borrowed. */
typedef struct
{
  GCancellable *cancellable; /* kills at once; may be NULL */
  /* A CgStop, which another thread or a signal's handler may set atomically. The processes are
   * interrupted as by Ctrl+C, and then ended ever more firmly. */
  int stop;
  /* Gets both output streams, on the running thread. If it is NULL, the program has Callgaze's. */
  void (*on_output) (const char *bytes, gsize length, gpointer data);
  gpointer data;
} CgControl;

/* Its pointers are borrowed. */
typedef struct
{
  char *const *argv; /* the first is a path */
  const char *folder;
  char *const *environment; /* all of it; NULL for Callgaze's own */
  const char *stop_file;    /* is made on a stop; may be NULL */
  const char *input;        /* paths for the standard streams; either may be NULL */
  const char *output;
  guint64 max_bytes; /* of its address space; 0 for no limit */
} CgChild;

/* *@status is as waitpid() gives it. Fails if the program cannot start, or on a cancel. */
gboolean cg_child_run (const CgChild *child, CgControl *control, int *status, GError **error);
