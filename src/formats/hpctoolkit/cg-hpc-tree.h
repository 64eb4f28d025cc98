/* What both kinds of database share: a tree whose nodes carry inclusive values, from which each
 * part's own costs follow. Node 0 is the root. It belongs to the reading thread. */
#pragma once

#include "model/cg-builder.h"

typedef struct
{
  CgId parent;
  CgId context; /* that its children hang from; CG_NONE at the root */
  CgId file;    /* these two say where a call that is its child was made */
  guint32 line;
  gboolean is_call_site; /* its own cost is that of callees which the writer has pruned */
  CgContext own;         /* gets its own cost, and is added only if there is any */
} CgHpcNode;

typedef struct
{
  CgId event;
  double factor; /* from the file's values to stored costs */
  gboolean is_inclusive;
} CgHpcMetric;

typedef struct
{
  CgId node;
  CgId metric;
  double value;
} CgHpcValue;

typedef struct
{
  CgBuilder *builder;
  CG_VECTOR (CgHpcNode) nodes;
  CG_VECTOR (CgHpcMetric) metrics;
  CG_VECTOR (CgHpcValue) values; /* of the next part, at most one for each node and metric */
  gboolean has_excess;           /* it has been warned of */
  char *title;
  double *sums; /* for each node; 0 between parts */
} CgHpcTree;

/* Borrows @builder. */
void cg_hpc_tree_init (CgHpcTree *self, CgBuilder *builder);
void cg_hpc_tree_clear (CgHpcTree *self);

/* Each returns the new node. @function is of the builder's symbols. */
CgId cg_hpc_tree_add_call (CgHpcTree *self, CgId parent, CgId function, gboolean is_inlined);
/* A loop, fragment or statement. What a statement calls becomes its sibling. */
CgId cg_hpc_tree_add_code (CgHpcTree *self, CgId parent, CgContextKind kind, CgId file,
                           guint32 line);

/* Adds the event, with the unit that its name gives, and returns the metric. */
CgId cg_hpc_tree_add_metric (CgHpcTree *self, const char *name, CgEventKind kind,
                             gboolean is_inclusive, gboolean has_fractions);
void cg_hpc_tree_warn_of_namesake (CgHpcTree *self, const char *name);
/* Makes a part of `values` and empties them. A remainder below @precision times its node's value
 * is rounding. Takes ownership of @label. The part is lent. */
CgPart *cg_hpc_tree_add_part (CgHpcTree *self, char *label, double precision);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgHpcTree, cg_hpc_tree_clear)
