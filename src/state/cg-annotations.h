/* What a user adds to a profile: notes, saved views and derived events. All these types are
 * immutable and shared between threads, so undo is a list of CgAnnotations, and a save needs no
 * lock. */
#pragma once

#include "state/cg-view-state.h"

typedef enum
{
  CG_NOTE_PLAIN,
  CG_NOTE_RED,
  CG_NOTE_YELLOW,
  CG_NOTE_GREEN,
  CG_NOTE_BLUE,
  CG_NOTE_PURPLE,
} CgNoteColour;

/* The names used in documents and reports, in the order of the enum, NULL-terminated. */
extern const char *const cg_note_colour_names[];

/* `stored` is the JSON that a note or view was read from, and an edit passes it on. The
 * document's writer takes from it the keys of later versions. Where a constructor gets NULL, it
 * makes one with a new id, by which a merge tells an edit from another note on the same thing. */

typedef struct
{
  CgTarget *target;
  char *text; /* UTF-8 */
  CgNoteColour colour;
  char *stored;
} CgNote;

typedef struct
{
  char *name;
  char *description;
  CgViewState *state;
  char *stored;
} CgSavedView;

/* A derived event that the user has defined. */
typedef struct
{
  char *name;
  char *formula;
  char *stored;
} CgUserEvent;

typedef struct
{
  GPtrArray *notes;    /* of CgNote */
  GPtrArray *views;    /* of CgSavedView, in the order of the tour */
  GPtrArray *formulas; /* of CgUserEvent */
  GHashTable *sources; /* the included source files, from a recorded path to GBytes; may be NULL */
  GStrv mine;          /* the ownership marks, as in a view state */
  GStrv not_mine;
} CgAnnotations;

/* Whether both came from one note or view. Without ids, it is @otherwise. Neither is NULL. */
gboolean cg_stored_have_same_id (const char *a, const char *b, gboolean otherwise);

/* The constructors copy their arguments. */
CgNote *cg_note_new (CgTarget *target, const char *text, CgNoteColour colour, const char *stored);
CgNote *cg_note_ref (CgNote *self);
void cg_note_unref (CgNote *self);

CgSavedView *cg_saved_view_new (const char *name, const char *description, const CgViewState *state,
                                const char *stored);
CgSavedView *cg_saved_view_ref (CgSavedView *self);
void cg_saved_view_unref (CgSavedView *self);

CgUserEvent *cg_user_event_new (const char *name, const char *formula, const char *stored);
CgUserEvent *cg_user_event_ref (CgUserEvent *self);
void cg_user_event_unref (CgUserEvent *self);
/* Lends the first of that name in an array of them, or returns NULL. */
CgUserEvent *cg_user_events_find (const GPtrArray *formulas, const char *name);

/* The result of these two may be changed until it is shared. */
CgAnnotations *cg_annotations_new (void);
CgAnnotations *cg_annotations_copy (const CgAnnotations *self);
CgAnnotations *cg_annotations_ref (CgAnnotations *self);
void cg_annotations_unref (CgAnnotations *self);
/* Replaces the reference in @field. Either may be NULL. */
void cg_annotations_set (CgAnnotations **field, CgAnnotations *annotations);

/* Returns an array that lends each CgBase that a saved view or @state, which may be NULL, compares
 * with. */
GPtrArray *cg_annotations_list_bases (const CgAnnotations *self, const CgViewState *state);
/* Lends the first note on exactly @target, or returns NULL. */
CgNote *cg_annotations_find_note (const CgAnnotations *self, const CgTarget *target);
/* Return a copy in which @new stands for @old. Without @old, or if it is gone, @new is added at
 * the end. Without @new, @old is removed. Both are borrowed. */
CgAnnotations *cg_annotations_replace_note (const CgAnnotations *self, const CgNote *old,
                                            CgNote *new);
CgAnnotations *cg_annotations_replace_view (const CgAnnotations *self, const CgSavedView *old,
                                            CgSavedView *new);
CgAnnotations *cg_annotations_replace_formula (const CgAnnotations *self, const CgUserEvent *old,
                                               CgUserEvent *new);
/* @sources is borrowed, and may be NULL. */
CgAnnotations *cg_annotations_replace_sources (const CgAnnotations *self, GHashTable *sources);
/* Returns a copy with the ownership marks of @state. */
CgAnnotations *cg_annotations_replace_marks (const CgAnnotations *self, const CgViewState *state);
/* Gives @state the document's ownership marks, and returns whether it had others. */
gboolean cg_annotations_apply_marks (const CgAnnotations *self, CgViewState *state);
/* Returns an empty table of sources. */
GHashTable *cg_sources_new (void);
/* Returns a copy in which the view at @from is at @to. */
CgAnnotations *cg_annotations_move_view (const CgAnnotations *self, guint from, guint to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgNote, cg_note_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSavedView, cg_saved_view_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgUserEvent, cg_user_event_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgAnnotations, cg_annotations_unref)
