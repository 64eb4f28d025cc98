/* Focus and hiding for a part without stacks. Both are estimates: a function is taken to do the
 * same for each of its callers, in proportion to what that caller spent in it. They run on the
 * graph's thread. */
#pragma once

#include "analysis/filters/cg-marks.h"
#include "analysis/filters/cg-part-graph.h"

void cg_narrow_graph (CgPartGraph *graph, const CgMarks *marks);
