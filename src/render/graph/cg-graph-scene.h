/* A call graph, laid out. Immutable and shared between threads. Lengths are pixels at zoom 1. */
#pragma once

#include "analysis/cg-analysis.h"
#include "analysis/graph/cg-subgraph.h"
#include "render/cg-painter.h"

typedef struct
{
  CgSubgraphNode source;
  CgRect box;
  char *name;
  char *figure;
  double hue;
  double trend; /* in a comparison */
} CgSceneNode;

typedef struct
{
  CgSubgraphEdge source;
  CG_VECTOR (CgPoint) points; /* a start, then three for each Bézier curve */
  gboolean leads_back;
  char *label;
  CgRect label_box;
} CgSceneEdge;

typedef struct
{
  CgId node;
  CgRect box;
  char *label;
} CgSceneCycle;

typedef struct
{
  CgFigures *figures;
  CgId centre;
  gboolean is_full;
  CgRect bounds;
  CG_VECTOR (CgSceneNode) nodes;
  CG_VECTOR (CgSceneEdge) edges;
  CG_VECTOR (CgSceneCycle) cycles;
} CgGraphScene;

#define CG_CYCLE_PADDING 10.0
#define CG_CYCLE_LABEL_HEIGHT 16.0

/* Its boxes have their sizes but no places yet: cg_graph_lay_out() returns a finished one. */
CgGraphScene *cg_graph_scene_new (const CgAnalysis *analysis, CgId centre,
                                  const CgGraphSettings *settings);
CgGraphScene *cg_graph_scene_ref (CgGraphScene *self);
void cg_graph_scene_unref (CgGraphScene *self);

/* What is at a point: a function or cycle, or a call, or with CG_NONE in both nothing. */
typedef struct
{
  CgId node;
  CgId call;
} CgGraphHit;

#define CG_GRAPH_NO_HIT ((CgGraphHit){ CG_NONE, CG_NONE })

CgGraphHit cg_graph_scene_pick (const CgGraphScene *self, CgPoint point);
/* Returns FALSE if @node is not drawn. */
gboolean cg_graph_scene_find_box (const CgGraphScene *self, CgId node, CgRect *box);
/* The function that lies next to @node in a @direction such as (0, 1), or CG_NONE. */
CgId cg_graph_scene_find_neighbour (const CgGraphScene *self, CgId node, CgPoint direction);
/* The point of an edge at @t, from 0 at its start to 1 at its end. */
CgPoint cg_scene_edge_get_point (const CgSceneEdge *self, double t);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgGraphScene, cg_graph_scene_unref)
