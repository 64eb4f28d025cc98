/* A dialog around one text, which notes, saved views and formulas are written in.
 *
 * The signal "finished" (const char *text) gives the text, or NULL for Delete. Cancel gives none.
 */
#pragma once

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
