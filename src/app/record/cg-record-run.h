/* One recording on a thread of its own, from the program's start to a document among the
 * recordings. It keeps the application alive until it has cleaned up. Main thread only.
 *
 * Signals: "output" (const char *text), in UTF-8; and "ended", once, unless it was cancelled. */
#pragma once

#include "run/cg-plan.h"

#define CG_TYPE_RECORD_RUN (cg_record_run_get_type ())
G_DECLARE_FINAL_TYPE (CgRecordRun, cg_record_run, CG, RECORD_RUN, GObject)

/* Takes ownership of @plan. */
CgRecordRun *cg_record_run_start (CgPlan *plan);
/* Interrupts the program, and keeps its profile. */
void cg_record_run_stop (CgRecordRun *self);
/* Kills it and all that it has started, and keeps nothing. */
void cg_record_run_cancel (CgRecordRun *self);

/* These lend. After "ended", the file is NULL if the run has failed. The message then says why.
 * Otherwise it holds what the user should read first, or is NULL. */
const CgRecipe *cg_record_run_get_recipe (CgRecordRun *self);
GFile *cg_record_run_get_file (CgRecordRun *self);
const char *cg_record_run_get_message (CgRecordRun *self);
/* Whether the program has ended, and only its profile is being read. */
gboolean cg_record_run_is_reading (CgRecordRun *self);
