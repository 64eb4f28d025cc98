/* The verdict of "compare --fail-above". A gate never passes on bad evidence: what is damaged or
 * empty is bad input, however small its total. Warnings go to standard error. */
#pragma once

#include "cli/cg-command.h"

/* Warns where the sides of a comparison are not alike enough for their totals to be compared. */
void cg_gate_warn_of_sides (const CgCommand *command, const CgAnalysis *analysis);
/* Fails with CG_ERROR_THRESHOLD if the total grew by more than @percent. */
gboolean cg_gate_check (const CgCommand *command, const CgAnalysis *analysis, double percent,
                        GError **error);
