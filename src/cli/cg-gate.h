/* Whether a comparison fails a build. A gate that cannot judge fails as bad input, and never
 * passes. Main thread only. */
#pragma once

#include "cli/cg-command.h"

/* By how many percent of the base's total each may grow. An infinite one is not checked. */
typedef struct
{
  double total;
  double function;
} CgGateLimits;

/* Warns if the sides add up different numbers of files. */
void cg_gate_warn_of_sides (const CgCommand *command, const CgAnalysis *analysis);
/* Fails with CG_ERROR_THRESHOLD if a limit is passed. @analysis has a comparison. */
gboolean cg_gate_check (const CgCommand *command, const CgAnalysis *analysis, CgGateLimits limits,
                        GError **error);
