/* Collects what a report says about its run and its machine, from the elements that the reader has
 * no use for itself. It runs on the loader's thread. */
#pragma once

#include "model/cg-execution-info.h"

typedef struct
{
  CgExecutionInfo *info;
  GHashTable *values; /* of the latest elements, and as "element@name" of their attributes */
} CgPerfsuiteRun;

void cg_perfsuite_run_init (CgPerfsuiteRun *self);
void cg_perfsuite_run_clear (CgPerfsuiteRun *self);
void cg_perfsuite_run_start (CgPerfsuiteRun *self, const char *element, const char **attributes);
/* Returns FALSE if @text should be a number or a date, and is none. */
gboolean cg_perfsuite_run_end (CgPerfsuiteRun *self, const char *element, const char *text);
/* Returns a label such as "node1, process 12, thread 0", or NULL. */
char *cg_perfsuite_run_dup_label (const CgPerfsuiteRun *self);
