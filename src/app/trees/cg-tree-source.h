/* Keeps the tree that a page shows in step with the session. Growing a tree's places takes long, so
 * it is a job of its own, which a resize or a keystroke does not start again. */
#pragma once

#include "analysis/trees/cg-trail.h"
#include "app/cg-job.h"
#include "app/cg-pane.h"

/* Zero-initialise it, then set the first three fields. */
typedef struct
{
  CgPane *owner;
  CgPage page;
  void (*on_ready) (CgPane *owner);

  CgTree *tree; /* the latest; out of date while the job runs */
  CgJob job;
} CgTreeSource;

/* Calls `on_ready` now if the tree is the right one, and otherwise when it is. */
void cg_tree_source_update (CgTreeSource *self);
/* Whether `tree` is for the figures that the session shows. */
gboolean cg_tree_source_is_ready (const CgTreeSource *self);
void cg_tree_source_clear (CgTreeSource *self);

/* Shows the subtree at @path, and selects @target. Both are borrowed and may be NULL. */
void cg_tree_source_zoom (const CgTreeSource *self, GBytes *path, CgTarget *target);
/* Leaves the subtree at the end of @trail for its parent, or with @fully for the root. */
void cg_tree_source_zoom_out (const CgTreeSource *self, const CgTrail *trail, gboolean fully);
