/* Drives the real window with a real pointer and keys, from the main thread of a test that runs
 * under ../headless. It waits for conditions, never for a fixed time. */
#pragma once

#include "app/cg-application.h"
#include "app/table/cg-table.h"
#include "cg-test.h"
#include "render/cg-painter.h"

/* Seconds after which a wait gives up, unless the environment variable of this name says otherwise.
 * It is no measure of speed. */
#define CG_DRIVER_PATIENCE 60

#define wait_until(condition)                                                                      \
  for (const gint64 start_ = g_get_monotonic_time (); !(condition);)                               \
  cg_driver_wait (start_, G_STRLOC ": " #condition)
void cg_driver_wait (gint64 start, const char *what);
/* Returns when no job runs and the last change is on screen. */
void cg_driver_settle (void);

void cg_driver_init (int *argc, char ***argv);
/* Starts as from the command line, as for a new user. @path may be NULL. The other calls are about
 * this window. */
CgWindow *cg_driver_start (const char *path);
/* The same, for a user who keeps the list and the callers on every page. In place of the Overview,
 * it shows the graph around the program's start. */
CgWindow *cg_driver_open (const char *path);
void cg_driver_close (void);
CgSession *cg_driver_get_session (void);
const CgViewState *cg_driver_get_state (void);
/* Activates a window action such as "page::flame", and settles. */
void cg_driver_act (const char *detailed_name);

/* The first visible widget of @type inside @root, which is NULL for any window; or NULL. */
gpointer cg_driver_find (gpointer root, GType type);
/* The first visible label with exactly this text inside @root, or NULL. */
GtkWidget *cg_driver_find_label (gpointer root, const char *text);
/* Whether the row's cells hold @text. @pane is the type of the pane around the table. */
gboolean cg_driver_row_has (GType pane, guint row, const char *text);
gboolean cg_driver_selected_row_has (GType pane, const char *text);
/* Whether the heading over the pages has a label with this text. */
gboolean cg_driver_summary_has (const char *text);

void cg_driver_click (gpointer widget, CgPoint point, int n_clicks);
void cg_driver_drag (gpointer widget, CgPoint from, CgPoint to);
/* Waits for that label, and clicks it. */
void cg_driver_click_label (const char *text);
/* @keys are as xdotool names them: "ctrl+s". */
void cg_driver_press (const char *keys);
void cg_driver_type (const char *text);
/* Waits for a dialog of @type to have the focus. */
void cg_driver_await_dialog (GType type);
void cg_driver_await_window (void);
/* Answers the file chooser that is about to appear. */
void cg_driver_choose (const char *path);
/* Writes a note on the selection. */
void cg_driver_write_note (const char *text);
char *cg_driver_dup_clipboard (void);
