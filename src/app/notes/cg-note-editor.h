/* The dialog in which a note is written. What is typed is the session's draft until it is saved.
 * Main thread only. */
#pragma once

#include "app/cg-session.h"

#include <gtk/gtk.h>

/* Edits @note, or without one writes a new note on @target. Both are borrowed. */
void cg_note_editor_show (GtkWindow *parent, CgSession *session, CgNote *note, CgTarget *target);
