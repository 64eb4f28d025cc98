/* Asks for the value of each file of a series, and proposes the numbers in their names. Main thread
 * only. */
#pragma once

#include <gtk/gtk.h>

/* @window is a CgFileWindow, which is told to open the series. @files are borrowed. */
void cg_series_dialog_show (GtkWindow *window, GFile *const *files, guint n_files);
