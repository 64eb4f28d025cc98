/* One run of a plan, and the profile that it left in its scratch folder. Any thread; it blocks. */
#pragma once

#include "run/cg-child.h"
#include "run/cg-plan.h"

/* It owns its fields. */
typedef struct
{
  char *scratch; /* is removed with it */
  char *path;    /* of what the profiler wrote */
  CgRecipe *recipe;
  gboolean was_stopped;
  gboolean is_cut_short; /* by a stop or a signal */
  GPtrArray *remarks;    /* sentences for the user: how the program ended, what was left out */
} CgTake;

/* A program that fails, crashes or is stopped is no error, as long as it leaves a profile. */
CgTake *cg_take_record (const CgPlan *plan, CgControl *control, GError **error);
void cg_take_free (CgTake *self);

/* Whether a recording of @recipe could be saved as @file, which may not be one that the command
 * names. Asking first saves the run. */
gboolean cg_take_check_output (const CgRecipe *recipe, GFile *file, GError **error);
/* Writes what the profiler wrote or, if the name ends in .callgaze, a document that keeps the
 * recipe. It may add remarks. @cancellable may be NULL. */
gboolean cg_take_save (CgTake *self, GFile *file, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTake, cg_take_free)
