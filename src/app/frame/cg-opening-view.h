/* How a profile is first shown: on the Overview, with the function of the first finding selected,
 * so that the graph and the source open at the problem, in whichever thread it is. A series opens
 * on its Growth page. */
#pragma once

#include "analysis/cg-analysis.h"

/* Returns the analysis for that view, which takes its figures from @plain. Blocks, on any thread.
 * Fails only if it is cancelled. */
CgAnalysis *cg_opening_view_analyse (CgAnalysis *plain, GCancellable *cancellable, GError **error);
