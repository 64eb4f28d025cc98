/* The differences of a comparison in words. Every function takes figures that have a comparison,
 * and may be called on any thread. The results belong to the caller. */
#pragma once

#include "model/cg-comparison.h"

/* These return UTF-8, and "" for what is unknown. A side is a cost, or a share if shares are
 * compared. */
char *cg_text_for_side (const CgFigures *figures, CgCost cost);
/* "+2.24 M", "−3.1 pt", or "no change" for noise */
char *cg_text_for_change (const CgFigures *figures, CgPair pair);
/* "1.25×"; "" for noise */
char *cg_text_for_ratio (CgPair pair);
/* "120 → 150, +30 (1.25×)" */
char *cg_text_for_pair (const CgFigures *figures, CgPair pair);
/* The change in the total, as a sentence. */
char *cg_comparison_describe_total (const CgFigures *figures);
/* Appends a line with @label and the pair, unless that is unknown. */
void cg_comparison_describe (const CgFigures *figures, GString *text, const char *label,
                             CgPair pair);
/* "Function, by self cost": what a table of changes lists. Translated and static. */
const char *cg_comparison_get_subject (gboolean is_inclusive);
