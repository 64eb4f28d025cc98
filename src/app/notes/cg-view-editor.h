/* The dialog in which a saved view is named and described. Editing those never changes what the
 * view shows. Main thread only. */
#pragma once

#include "app/cg-session.h"

#include <gtk/gtk.h>

/* Edits @view, which is borrowed, or without one saves the session's present view. */
void cg_view_editor_show (GtkWindow *parent, CgSession *session, CgSavedView *view);
