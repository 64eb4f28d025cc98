/* The window for one file: the frame around the panes, and the pages for a file that is not open.
 */
#pragma once

#include "app/files/cg-open-file.h"

#include <adwaita.h>

#define CG_TYPE_WINDOW (cg_window_get_type ())
G_DECLARE_FINAL_TYPE (CgWindow, cg_window, CG, WINDOW, AdwApplicationWindow)

/* @file is borrowed. Its load may be under way, so that it runs while the window is built. */
CgWindow *cg_window_new (GtkApplication *application, CgOpenFile *file);
/* Lent. */
CgOpenFile *cg_window_get_open_file (CgWindow *self);
/* Shows plain text for a moment. Takes ownership of @message. */
void cg_window_tell (CgWindow *self, char *message);
