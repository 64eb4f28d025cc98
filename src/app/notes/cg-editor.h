/* A dialog around one text, which notes and saved views are both written in.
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
