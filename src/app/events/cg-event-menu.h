/* The menu that switches events, and the actions that define derived ones. Main thread only. */
#pragma once

#include "app/cg-session.h"

#include <gtk/gtk.h>

/* @window must not outlive @session. */
void cg_event_menu_set_up (GtkMenuButton *button, GtkApplicationWindow *window, CgSession *session);
