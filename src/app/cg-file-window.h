/* All that a window's actions may ask of it: the file that it shows, and a way to tell its user
 * something. CgWindow derives from it and adds those actions, so they never include CgWindow.
 * Main thread only.
 *
 * Signal: "open-files" (GPtrArray of GFile), which the application answers. */
#pragma once

#include "app/files/cg-open-file.h"

#include <adwaita.h>

#define CG_TYPE_FILE_WINDOW (cg_file_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (CgFileWindow, cg_file_window, CG, FILE_WINDOW, AdwApplicationWindow)

struct _CgFileWindowClass
{
  AdwApplicationWindowClass parent_class;

  void (*show_toast) (CgFileWindow *self, AdwToast *toast);
};

/* Both are lent, and stay the same for the window's life. The file is the property "open-file". */
CgOpenFile *cg_file_window_get_open_file (CgFileWindow *self);
CgSession *cg_file_window_get_session (CgFileWindow *self);
/* Shows plain text for a moment. Takes ownership of @message. */
void cg_file_window_tell (CgFileWindow *self, char *message);
/* Has the application open @files, here if this window is vacant. */
void cg_file_window_open_files (CgFileWindow *self, GFile *const *files, guint n_files);
