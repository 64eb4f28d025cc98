/* What /proc says about running processes. Any thread; it blocks for a moment. */
#pragma once

#include "run/cg-recipe.h"

/* Returns a recipe that attaches to the process, or NULL unless it runs and is the user's own. */
CgRecipe *cg_process_dup_recipe (int pid);
/* Returns those of all the user's processes but this one, the youngest first. */
GPtrArray *cg_process_list_recipes (void);
/* Returns the pid_t of all below @ancestor: parents before their children, the oldest first. */
GArray *cg_process_list_descendants (int ancestor);
