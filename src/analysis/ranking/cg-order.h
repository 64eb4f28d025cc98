#pragma once

#include "model/cg-call-graph.h"

/* Appends the graph's cycles and its functions outside cycles, each before all that it calls. */
void cg_order_callers_first (const CgCallGraph *graph, CgIdVector *order);
