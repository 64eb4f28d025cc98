/* Folds the marked functions of a part without stacks into their callers. It is an estimate,
 * made in proportion to what each caller spent, but every unit of cost is handed out exactly
 * once. Its time and memory follow the size of the graph. It runs on the graph's thread. */
#pragma once

#include "analysis/filters/cg-marks.h"
#include "analysis/filters/cg-part-graph.h"

/* The graph is left half done if it is cancelled. */
void cg_fold_graph (CgPartGraph *graph, const CgMarks *marks, GCancellable *cancellable);
