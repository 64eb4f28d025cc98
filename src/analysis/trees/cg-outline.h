/* The rows of a tree that can be seen while some of them are open. Immutable and shared between
 * threads: an edit makes a new one. */
#pragma once

#include "analysis/trees/cg-trail.h"

typedef struct
{
  CgRow row;
  CgId id;     /* in the tree */
  CgId parent; /* a position, or CG_NONE */
  CgId level;  /* 0 for the outermost rows */
  guint32 key;
  gsize mark; /* follows from the row's path, so it is the same in the tree of another event */
  gboolean has_children;
  gboolean is_open;
} CgOutlineRow;

typedef struct
{
  CgTree *tree;
  CgTrail trail;
  CG_VECTOR (CgOutlineRow) rows;
  GHashTable *open_marks;
  CgId cursor; /* a position, or CG_NONE */
} CgOutline;

typedef enum
{
  CG_OUTLINE_KEEP,
  CG_OUTLINE_OPEN,
  CG_OUTLINE_CLOSE,
  CG_OUTLINE_HOT_PATH, /* opens it from the cursor, and moves the cursor to its end */
} CgOutlineVerb;

typedef struct
{
  GBytes *path; /* the subtree to show; may be NULL */
  CgId cursor;  /* a position in the previous outline, or CG_NONE */
  CgId node;    /* unless CG_NONE: the cursor moves to a row of this function, if it is on none */
  CgOutlineVerb verb; /* what happens at the cursor */
} CgOutlineEdit;

/* Takes the lock of @tree. @previous may be NULL, or of another tree. */
CgOutline *cg_outline_new (CgTree *tree, const CgOutline *previous, const CgOutlineEdit *edit);
CgOutline *cg_outline_ref (CgOutline *self);
void cg_outline_unref (CgOutline *self);

/* Returns the path of the row at @position. */
GBytes *cg_outline_dup_path (const CgOutline *self, CgId position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgOutline, cg_outline_unref)
