/* The ways in which a file comes to a window: Open, the recent files, a drop, and Reload. Main
 * thread only. */
#pragma once

#include "app/cg-file-window.h"

/* @recent_button gets the menu of recent files. */
void cg_open_actions_add (CgFileWindow *window, GtkMenuButton *recent_button);
