/* Gives the nodes and edges of a scene their places, by way of Graphviz, which gets sizes and ids
 * but never names. It blocks, so it is no work for the main thread. */
#pragma once

#include "render/graph/cg-graph-scene.h"

/* Returns the scene around @centre, with its nodes, edges, labels and cycles in their places. */
CgGraphScene *cg_graph_lay_out (const CgAnalysis *analysis, CgId centre,
                                const CgGraphSettings *settings, GCancellable *cancellable,
                                GError **error);
