/* How to record a profile again so that a fault goes away. Any thread may call this. */
#pragma once

#include "analysis/findings/cg-findings.h"

/* Returns the command line for people to read and copy, as UTF-8, or NULL if none is known for the
 * profiler. It holds nothing from the file, whose own command could be anything. */
char *cg_finding_dup_remedy (const CgFindings *findings, const CgFinding *finding);
