/* The notes on each node and call of one graph. Immutable and shared between threads. */
#pragma once

#include "state/cg-annotations.h"

typedef struct _CgNoteMap CgNoteMap;

CgNoteMap *cg_note_map_new (CgAnnotations *annotations, const CgCallGraph *graph);
CgNoteMap *cg_note_map_ref (CgNoteMap *self);
void cg_note_map_unref (CgNoteMap *self);

/* These lend an array of CgNote, or return NULL if there are none. A note on a line counts as one
 * on its function. */
const GPtrArray *cg_note_map_get_for_node (const CgNoteMap *self, CgId node);
const GPtrArray *cg_note_map_get_for_call (const CgNoteMap *self, CgId call);
const GPtrArray *cg_note_map_get_for_profile (const CgNoteMap *self);
const GPtrArray *cg_note_map_get_for_ranges (const CgNoteMap *self);

/* Returns the texts of @notes as paragraphs. */
char *cg_notes_dup_text (const GPtrArray *notes);
/* The colour that marks @notes: the first that one of them has. */
CgNoteColour cg_notes_get_colour (const GPtrArray *notes);
/* Takes ownership of @description, and returns it followed by @notes, which may be NULL. */
char *cg_notes_extend_description (const GPtrArray *notes, char *description);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgNoteMap, cg_note_map_unref)
