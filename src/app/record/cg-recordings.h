/* What the window remembers of its recordings: their documents, in a folder of the user's data, and
 * the recent commands, in the settings. */
#pragma once

#include "run/cg-recipe.h"

/* Returns an unused name in that folder, after making room there: of the recordings without notes,
 * only the latest stay. Any thread; it blocks. */
GFile *cg_recordings_make_file (const CgRecipe *recipe, GError **error);
/* Has a document from that folder look for its sources where its program ran. Any thread, and only
 * before @document is shared. */
void cg_recordings_restore_folder (CgDocument *document);

/* Main thread only. Returns CgRecipes, the latest first. */
GPtrArray *cg_recent_recipes_list (void);
void cg_recent_recipes_add (const CgRecipe *recipe);
