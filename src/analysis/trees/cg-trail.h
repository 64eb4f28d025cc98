/* What the pages that show a tree have in common: which tree, the way from its root to the
 * subtree on show, and the notes on its rows. A trail is filled while its tree is locked, and
 * never changes afterwards. */
#pragma once

#include "analysis/trees/cg-tree.h"
#include "state/cg-note-map.h"

#define CG_TRAIL_LENGTH 5

/* It owns its fields. A longer way keeps its first step and its last ones. */
typedef struct
{
  GBytes *path; /* as far as it could be followed; NULL for the root */
  guint n_steps;
  CgId depths[CG_TRAIL_LENGTH];
  char *names[CG_TRAIL_LENGTH];
} CgTrail;

void cg_trail_init (CgTrail *self, const CgTree *tree, CgId id);
void cg_trail_clear (CgTrail *self);
/* Returns the trail's path followed by @keys, which are given from the last to the first. */
GBytes *cg_trail_extend_path (const CgTrail *self, const CgIdVector *keys);

/* The tree that a page shows in @state, with @centre as the state's centre. */
CgTreeOptions cg_tree_options_for_page (CgPage page, const CgViewState *state, CgId centre);
CgPlacesFlags cg_places_flags_for_page (CgPage page, CgTreeShape shape);

/* Lends the notes on the call between a row and its @parent, which is a node of the graph or
 * CG_NONE, or else those on its function. Returns NULL if there are none. */
const GPtrArray *cg_row_get_notes (const CgRow *row, CgId parent, const CgTree *tree,
                                   const CgNoteMap *notes);
