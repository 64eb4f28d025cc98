/* A recipe worked out for this system: the profiler, and the exact command line. Making a plan runs
 * and writes nothing, so it can be shown for approval. Any thread; it blocks for a moment. */
#pragma once

#include "run/cg-profilers.h"
#include "run/cg-recipe.h"
#include "run/cg-run-error.h"

/* Immutable. It owns its fields. */
typedef struct
{
  CgRecipe *recipe;
  const CgProfiler *profiler;
  char *scratch;        /* the folder that the run makes, and removes again */
  GStrv argv;           /* the first is a path */
  GStrv settings;       /* NAME=VALUE: the recipe's, and then the profiler's */
  char *interpreting;   /* the path of heaptrack_interpret, or NULL */
  gboolean lacks_waits; /* the kernel does not allow the profiler to measure them */
} CgPlan;

/* Returns a name for a scratch folder that nobody can guess. */
char *cg_plan_make_scratch_name (void);
/* Errors are sentences that say what would help. */
CgPlan *cg_plan_new (const CgRecipe *recipe, const char *scratch, GError **error);
void cg_plan_free (CgPlan *self);
/* Returns the settings and the command line, as one would type them. */
char *cg_plan_to_text (const CgPlan *self);
/* Returns the whole environment of the run. */
GStrv cg_plan_dup_environment (const CgPlan *self);
/* Sets the error that names the profiler's package, and returns FALSE. */
gboolean cg_profiler_fail_missing (const CgProfiler *profiler, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPlan, cg_plan_free)
