/* What one window shows: a document, the view state and its history, and the analysis for that
 * state. Widgets commit edited states to it and hear of the result through the signal
 * "changed" (CgChange), which waits for the analysis. The signal "edited" comes at once, when the
 * notes or the draft have changed. Main thread only. All getters lend. */
#pragma once

#include "analysis/cg-analysis.h"
#include "formats/cg-document.h"
#include "state/cg-note-map.h"

#define CG_TYPE_SESSION (cg_session_get_type ())
G_DECLARE_FINAL_TYPE (CgSession, cg_session, CG, SESSION, GObject)

CgSession *cg_session_new (void);

/* Shows @document, for which @analysis was made, with its own notes and view. */
void cg_session_open (CgSession *self, CgDocument *document, CgAnalysis *analysis);
/* The same, but keeps the view, the notes and the history of both. */
void cg_session_replace_profile (CgSession *self, CgDocument *document, CgAnalysis *analysis);
/* Compares with the profile of @document, which is borrowed. Other views keep their bases. */
void cg_session_compare_with (CgSession *self, const CgDocument *document, const char *name);
/* Returns the document with the notes and the view as they are now. */
CgDocument *cg_session_dup_document (CgSession *self);

/* These two are NULL until a document is open. */
CgAnalysis *cg_session_get_analysis (CgSession *self);
CgNoteMap *cg_session_get_note_map (CgSession *self);
/* Works out other events in the background, as one is about to be chosen. Needs an analysis. */
void cg_session_prepare_events (CgSession *self);

/* The latest state. While the analysis catches up with it, "changed" is held back. */
const CgViewState *cg_session_get_state (CgSession *self);
/* Returns a copy of it to edit and commit. */
CgViewState *cg_session_edit (CgSession *self);
/* Takes ownership of @state. A move becomes a step of the history, and a change of
 * the ownership marks an edit of the document. */
void cg_session_commit (CgSession *self, CgViewState *state);
/* The selected node, or CG_NONE if the profile has no functions. */
CgId cg_session_get_selected (CgSession *self);
/* Returns the selection, which is the entry function until there is another. */
CgTarget *cg_session_dup_selection (CgSession *self);
void cg_session_select (CgSession *self, CgTarget *target);
/* Selects @target and makes it the centre. */
void cg_session_go_to (CgSession *self, CgTarget *target);

/* @step is -1 for back and undo, 1 for forward and redo. */
gboolean cg_session_can_travel (CgSession *self, int step);
void cg_session_travel (CgSession *self, int step);

CgAnnotations *cg_session_get_annotations (CgSession *self);
/* Takes ownership of @annotations, as one step that can be undone. */
void cg_session_annotate (CgSession *self, CgAnnotations *annotations);
/* The draft is what the annotations would be if the open editor were saved, and otherwise NULL.
 * The setter takes ownership. */
CgAnnotations *cg_session_get_draft (CgSession *self);
void cg_session_set_draft (CgSession *self, CgAnnotations *draft);
/* Drops the draft, as a step that can be undone. */
void cg_session_discard_draft (CgSession *self);
/* The saved view that the tour has come to, or CG_NONE. */
guint cg_session_get_tour_position (CgSession *self);
/* Shows that saved view. Past the last one, the tour ends and the view stays. */
void cg_session_set_tour_position (CgSession *self, guint position);
gboolean cg_session_can_revert (CgSession *self, int step);
void cg_session_revert (CgSession *self, int step);
