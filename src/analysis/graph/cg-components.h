/* Finds the strongly connected components of any directed graph: the sets of vertices that all
 * lead to each other. It keeps no state, so any thread may call it. */
#pragma once

#include "base/cg-vector.h"

/* The edges of vertex v lead to `targets[first[v]]` and on, up to `first[v + 1]`. */
typedef struct
{
  CgId n_vertices;
  const CgId *first;
  const CgId *targets;
  const guint8 *is_left_out; /* for each vertex; may be NULL */
} CgDigraph;

/* Returns, for g_free(), the component of each vertex, or CG_NONE for one that is left out. They
 * are numbered from the bottom up: no edge leads to a higher number. */
CgId *cg_components_find (const CgDigraph *graph, CgId *n_components);
