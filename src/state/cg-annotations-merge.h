/* Compares and merges what two sides have made of one document's notes, views and formulas. Items
 * are told apart by what they say, as those of a file that was read again are new objects. Any
 * thread. */
#pragma once

#include "state/cg-annotations.h"

/* Returns @ours with the changes that led from @ancestor to @theirs. Nothing that was written is
 * lost: what both sides edited stays twice, and what @theirs merely lacks stays too, and is counted
 * in *@n_kept. The result is @theirs itself if @ours is @ancestor and nothing had to be kept. */
CgAnnotations *cg_annotations_merge (const CgAnnotations *ancestor, CgAnnotations *ours,
                                     CgAnnotations *theirs, guint *n_kept);

/* Whether @self has every note, view and formula of @other, which may have been aimed at another
 * function since. @self may be NULL, which has none. */
gboolean cg_annotations_include (const CgAnnotations *self, const CgAnnotations *other);
