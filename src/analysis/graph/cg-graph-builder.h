#pragma once

#include "model/cg-call-graph.h"

/* Merges the calls of every part into one graph and finds its cycles. */
CgCallGraph *cg_call_graph_build (CgProfile *profile, gboolean as_written);
