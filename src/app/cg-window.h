/* The window for one file: the header and the bars around the panes, and the pages for a file that
 * is not open. It adds every action, and nothing below it includes this header. Main thread only.
 * */
#pragma once

#include "app/cg-file-window.h"

#define CG_TYPE_WINDOW (cg_window_get_type ())
G_DECLARE_FINAL_TYPE (CgWindow, cg_window, CG, WINDOW, CgFileWindow)

/* @file is borrowed. Its load may be under way, so that it runs while the window is built. */
CgWindow *cg_window_new (GtkApplication *application, CgOpenFile *file);

/* Lent. */
static inline CgOpenFile *
cg_window_get_open_file (CgWindow *self)
{
  return cg_file_window_get_open_file (CG_FILE_WINDOW (self));
}
