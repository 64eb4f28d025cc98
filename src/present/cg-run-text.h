/* What ran and for how long, in words. Results are UTF-8 and belong to the caller. Any thread may
 * call these. */
#pragma once

#include "analysis/cg-analysis.h"

/* The command of the first selected part that names one, or NULL. */
char *cg_run_dup_command (const CgAnalysis *analysis);
/* "Ran for 3.10 s · CPU time: 2.67 s · 267 samples · 4 threads", without what is unknown. In a
 * comparison it says how the total changed. */
char *cg_run_describe (const CgAnalysis *analysis, CgCost n_samples);
