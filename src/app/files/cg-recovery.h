/* Unsaved notes and views, kept in the user's state folder so that they outlive a crash. A record
 * is locked for as long as a program holds it. Main thread only; the writing happens on another. */
#pragma once

#include "state/cg-annotations.h"

#include <gio/gio.h>

/* The struct owns its fields, which callers only read. */
typedef struct
{
  /* These four are set in the records that cg_recovery_list() returns. */
  GPtrArray *files; /* at least one GFile */
  char *stamp;      /* the file's version when it was read; may be NULL */
  CgAnnotations *annotations;
  CgViewState *state;

  char *path;
  int lock;
} CgRecovery;

CgRecovery *cg_recovery_new (void);
/* Returns the CgRecovery records that no running program holds. */
GPtrArray *cg_recovery_list (void);
/* All arguments are borrowed. */
void cg_recovery_write (CgRecovery *self, GFile *file, const GPtrArray *companions,
                        const char *stamp, CgAnnotations *annotations, const CgViewState *state);
/* Both free @self. The first leaves the record for the next start, and the second deletes it. */
void cg_recovery_release (CgRecovery *self);
void cg_recovery_discard (CgRecovery *self);

/* Blocks until all that was asked for is on disk. */
void cg_recovery_flush (void);
