/* Gives the nodes and edges of a scene their places, by way of Graphviz, which gets sizes and ids
 * but never names. It blocks, so it is no work for the main thread. */
#pragma once

#include "render/graph/cg-graph-scene.h"

/* Places the nodes, edges, labels and cycles of a scene whose boxes already have their sizes. */
gboolean cg_graph_lay_out (CgGraphScene *scene, GCancellable *cancellable, GError **error);
