/* Finds the cycles of a call graph while it is being built, on the thread that builds it. Their
 * numbers follow from costs and names, never from the order of the file. */
#pragma once

#include "model/cg-call-graph.h"

/* Fills in the cycles of a graph that is otherwise complete. A cycle is a strongly connected
 * component of two or more functions; its number and the order of its members follow their cost. */
void cg_cycles_find (CgCallGraph *graph);
