/* A top-down, bottom-up or flat tree that grows as it is read. One thread uses it at a time. */
#pragma once

#include "analysis/trees/cg-places.h"
#include "state/cg-view-state.h"

typedef struct
{
  CgTreeShape shape;
  CgId root; /* the function or cycle whose callees or callers it shows; CG_NONE for all */

} CgTreeOptions;

#define CG_TREE_ROOT ((CgId) 0)

/* In a bottom-up tree, a row's figures are those of the function at the top of its branch, as far
 * as they came through that chain of callers. */
typedef struct
{
  CgRow row;
  CgId parent; /* CG_NONE for the root */
  CgId depth;
  gboolean has_children;
} CgTreeNode;

typedef struct _CgTree CgTree;

CgTree *cg_tree_new (CgPlaces *places, CgTreeOptions options);
CgTree *cg_tree_ref (CgTree *self);
void cg_tree_unref (CgTree *self);
/* For a tree that several threads hold. */
void cg_tree_lock (CgTree *self);
void cg_tree_unlock (CgTree *self);

/* These two never change, and need no lock. The first lends. */
CgPlaces *cg_tree_get_places (const CgTree *self);
CgTreeOptions cg_tree_get_options (const CgTree *self);

CgTreeNode cg_tree_get_node (const CgTree *self, CgId id);
/* Returns the first child. The others have the next ids, and the heaviest come first. */
CgId cg_tree_get_children (CgTree *self, CgId id, CgId *n_children);
/* The cost that orders a node and gives it its size: self cost where the tree starts from every
 * function, as only that adds up there; otherwise inclusive cost. */
CgCost cg_tree_get_weight (const CgTree *self, CgId id);
/* Whether that is the inclusive cost. */
gboolean cg_tree_weighs_inclusive (const CgTree *self);
/* How many places have been visited so far: a measure of the time spent. */
guint64 cg_tree_get_effort (const CgTree *self);
/* About a second of it. Going up through deep recursion takes the square of its depth. */
#define CG_TREE_LONG_EFFORT ((guint64) 20000000)

/* A path names a node by a 32-bit key for each step from the root. The keys follow from names, so a
 * path means the same in another run. NULL is the root. */
guint32 cg_tree_get_key (const CgTree *self, CgId id);
GBytes *cg_tree_dup_path (const CgTree *self, CgId id);
/* Follows @path as far as it leads. */
CgId cg_tree_follow_path (CgTree *self, GBytes *path);

/* Goes down the heaviest child while it holds at least half of its parent, and returns the last.
 * It stops early after CG_TREE_LONG_EFFORT. */
CgId cg_tree_follow_hot_path (CgTree *self, CgId id);
/* Returns the heaviest row of a graph node under @id, or CG_NONE if a quick search finds none. */
CgId cg_tree_find_heaviest (CgTree *self, CgId id, CgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTree, cg_tree_unref)
