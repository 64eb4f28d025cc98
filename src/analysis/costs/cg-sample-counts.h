/* What figures rest on: samples, which vary by chance, or counts that come out the same each time.
 * Any thread may call these. */
#pragma once

#include "model/cg-figures.h"

/* The samples of the selected parts, over all their runs. Unknown if the profile does not say. */
CgCost cg_figures_count_samples (const CgFigures *figures);
/* The same, but only if it is their event that those samples measured. */
CgCost cg_figures_count_own_samples (const CgFigures *figures);
/* Whether their event was counted by a simulator, as Callgrind's instructions are. */
gboolean cg_figures_are_exact (const CgFigures *figures);
