/* Finds the cycles of a call graph while it is being built. Their numbers follow from costs and
 * names, never from the order of the file. */
#pragma once

#include "model/cg-call-graph.h"

/* Fills in the cycles: the strongly connected components of two or more functions. It reads only
 * the outgoing calls, so another thread may list the incoming ones meanwhile. */
void cg_cycles_find (CgCallGraph *graph);
/* Numbers the cycles, and orders their members, by cost. The graph must be otherwise complete. */
void cg_cycles_order (CgCallGraph *graph);
