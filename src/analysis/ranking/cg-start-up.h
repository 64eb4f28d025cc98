/* By inclusive cost, a list opens with what only starts the program and its threads. This folds
 * those rows into one group, so that the first screen is about the program. It looks at the first
 * screens alone, which is quick enough for the main thread. */
#pragma once

#include "analysis/ranking/cg-ranking.h"

/* Returns a ranking without waiting rows in which they are a group, open if the state's open group
 * is "". Where there is nothing to fold, it returns a reference to @ranking. */
CgRanking *cg_start_up_fold (CgRanking *ranking, const CgViewState *state);
/* Whether the row at @position is inside that group. */
gboolean cg_start_up_has_row (const CgRanking *ranking, gsize position);
