/* An order of the call graph in which costs can be passed on. Any thread may ask. */
#pragma once

#include "model/cg-call-graph.h"

/* Appends the graph's cycles and its functions outside cycles, each before all that it calls. */
void cg_order_callers_first (const CgCallGraph *graph, CgIdVector *order);
