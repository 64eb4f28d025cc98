/* Builds the call graph of a profile from the rows and contexts of all its parts, so that one
 * graph serves every event and selection. Any thread may call it. */
#pragma once

#include "model/cg-call-graph.h"

/* Merges the calls of every part into one graph and finds its cycles. */
CgCallGraph *cg_call_graph_build (CgProfile *profile, gboolean as_written);
