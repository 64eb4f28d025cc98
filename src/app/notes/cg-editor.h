/* A dialog around one text, which notes, saved views and formulas are written in.
 *
 * The signal "finished" (const char *text) gives the text, or NULL for Delete. Cancel gives none.
 * Main thread only. */
#pragma once

#include "app/cg-session.h"

#include <adwaita.h>

#define CG_TYPE_EDITOR (cg_editor_get_type ())
G_DECLARE_FINAL_TYPE (CgEditor, cg_editor, CG, EDITOR, AdwWindow)

/* @caption has a mnemonic. @text is NULL for something new, which cannot be deleted. */
CgEditor *cg_editor_new (GtkWindow *parent, const char *title, const char *caption,
                         const char *text);
/* These lend the rows above and below the text, for further fields. */
GtkBox *cg_editor_get_above (CgEditor *self);
GtkBox *cg_editor_get_below (CgEditor *self);
/* These lend what they name, too. @placeholder may be NULL. The remark is under the text. */
GtkTextView *cg_editor_get_text_view (CgEditor *self);
GtkEntry *cg_editor_add_name (CgEditor *self, const char *name, const char *placeholder);
GtkLabel *cg_editor_show_remark (CgEditor *self);

/* Returns the session's annotations as @text, or Delete if it is NULL, would leave them; or NULL if
 * they would stay as they are. */
typedef CgAnnotations *(*CgEditFunc) (const char *text, gpointer data);
/* Makes the editor change @session through @edit. What is typed meanwhile is the session's draft,
 * so it outlives a crash, and Cancel can be undone. Takes ownership of @data. */
void cg_editor_set_edit (CgEditor *self, CgSession *session, CgEditFunc edit, gpointer data,
                         GDestroyNotify free_data);
/* Tells it that a field other than the text and the name has changed. */
void cg_editor_update_draft (CgEditor *self);
/* Saves and closes the editor over @parent, if one has a draft. */
void cg_editor_finish_for (GtkWindow *parent);
