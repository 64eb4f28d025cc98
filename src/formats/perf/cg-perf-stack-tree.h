/* The distinct stacks that one thread has unwound, as a tree over the places that it has met. It
 * remembers those places so that it seldom has to lock their objects. */
#pragma once

#include "formats/perf/cg-perf-objects.h"

typedef struct
{
  guint64 address;
  CgId object;
  CgId place;
  const CgUnwindRule *rule;
  gboolean has_sought_rule;
} CgPerfKnownPlace;

typedef struct
{
  CgId parent; /* CG_NONE for an outermost frame; otherwise an earlier node */
  CgId known_place;
} CgPerfNode;

/* Zero-initialise to get an empty tree. */
typedef struct
{
  CG_VECTOR (CgPerfKnownPlace) places;
  CgIndex place_index;
  CG_VECTOR (CgPerfNode) nodes;
  CgIndex node_index;
  CgIdVector last_path; /* the nodes of the last stack, the outermost first */
} CgPerfStackTree;

void cg_perf_stack_tree_clear (CgPerfStackTree *self);
/* Returns the known place, adding it if it is new. Its object must have been opened. */
CgId cg_perf_stack_tree_find_place (CgPerfStackTree *self, CgPerfObjects *objects, CgId object,
                                    guint64 address, gboolean needs_rule);
/* Returns the node of a stack of known places, the innermost first. There is at least one. */
CgId cg_perf_stack_tree_add (CgPerfStackTree *self, const CgId *places, gsize n_places);
