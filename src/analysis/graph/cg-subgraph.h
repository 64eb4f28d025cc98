/* The part of a call graph around one function that is worth drawing. It is never larger than
 * the limits below, so its layout stays quick. Any thread may make one, and then it is
 * immutable. */
#pragma once

#include "model/cg-figures.h"
#include "state/cg-view-state.h"

/* Graphviz lays this much out in about a tenth of a second. */
#define CG_SUBGRAPH_MAX_NODES 80
#define CG_SUBGRAPH_MAX_EDGES 180

typedef struct
{
  CgId function;
  /* Its calls that are left out. Callers are counted only on the callers' side of the centre. */
  guint n_hidden[2]; /* by CgDirection */
} CgSubgraphNode;

typedef struct
{
  CgId call;
  guint from; /* positions among the nodes */
  guint to;
  double weight; /* as a share of the centre's cost, 0 to 1 */
} CgSubgraphEdge;

typedef struct
{
  CG_VECTOR (CgSubgraphNode) nodes; /* the centre first, or its members if it is a cycle */
  CG_VECTOR (CgSubgraphEdge) edges;
  gboolean is_full; /* more passed the threshold than can be drawn */
} CgSubgraph;

CgSubgraph *cg_subgraph_new (const CgFigures *figures, CgId centre,
                             const CgGraphSettings *settings);
void cg_subgraph_free (CgSubgraph *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSubgraph, cg_subgraph_free)
