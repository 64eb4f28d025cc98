/* The inside of a tree, for the files that grow and search it. The children of a node are added
 * all at once, and then never move. The tree's lock guards it. */
#pragma once

#include "analysis/trees/cg-tree.h"

/* A node stands for one or more of these: a fraction of the costs of `origin`, seen from `place`.
 * The two differ only on the way up. */
typedef struct
{
  CgId origin;
  CgId place;
  double fraction;
} CgInstance;

typedef struct
{
  CgTreeNode node;
  CgCost weight;
  CgId first_child; /* CG_NONE until it is expanded */
  CgId n_children;
  /* Kept until it is expanded */
  CgId n_instances;
  union
  {
    CgInstance one;
    CgInstance *several;
  } instances;
} CgTreeEntry;

struct _CgTree
{
  GMutex mutex;
  CgPlaces *places;
  CgTreeOptions options;
  guint8 *telling_components; /* for each string that is a path; see cg-tree-paths.c */
  guint64 effort;
  CG_VECTOR (CgTreeEntry) entries;
};

/* Adds @rows, none of which has children yet, under @parent. Their order is the heaviest first; the
 * returned array, for g_free(), gives the id of each. */
CgId *cg_tree_add_children (CgTree *self, CgId parent, const CgRow *rows, CgId n_rows);

/* Puts objects, files and functions under the root. */
void cg_tree_fill_flat (CgTree *self);

/* Returns, for g_free(), how many of its last components tell each path from all others. */
guint8 *cg_tree_count_telling_components (const CgPlaces *places);
