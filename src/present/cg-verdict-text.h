/* What a comparison's runs and sample counts say, in words. Every function takes figures that have
 * a comparison, and may be called on any thread. The results are UTF-8 and belong to the caller. */
#pragma once

#include "model/cg-comparison.h"

/* "0.012", "< 0.001", or "" for NAN. */
char *cg_text_for_p (double p);
/* A function's mean on one side with its interval: "327 ms ±6%", or "29.0% ±1.5" for shares. */
char *cg_text_for_mean (const CgFigures *figures, CgId node, gboolean inclusive, CgSide side);
/* The verdict on the total as a sentence, or NULL where a change stands as it is. */
char *cg_comparison_describe_verdict (const CgFigures *figures);
/* "2 functions grew, and 1 fell."; NULL without runs. */
char *cg_comparison_sum_up (const CgFigures *figures, gboolean inclusive);
/* What the verdicts rest on, as a sentence; NULL without runs. */
char *cg_comparison_describe_evidence (const CgFigures *figures);
/* How many runs a gate would need; NULL if there are enough, or the files are no runs. */
char *cg_comparison_describe_lack (const CgFigures *figures);
/* That the totals are too noisy, and @remedy, a sentence on how to compare shares; else NULL. */
char *cg_comparison_describe_drift (const CgFigures *figures, const char *remedy);
