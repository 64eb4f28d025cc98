/* The dialog in which a derived event is defined. Only a formula that works can be saved. Main
 * thread only; the preview is worked out on another. */
#pragma once

#include "app/cg-session.h"

#include <gtk/gtk.h>

/* Edits @event, which is borrowed, or without one defines a new event. */
void cg_formula_editor_show (GtkWindow *parent, CgSession *session, CgUserEvent *event);
