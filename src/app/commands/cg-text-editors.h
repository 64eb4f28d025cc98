/* Starts the desktop's text editor at a line. No standard says how a line is passed, so a table
 * knows the common editors; any other gets the file alone. Main thread only. */
#pragma once

#include <gio/gio.h>

/* Always the editor for plain text: the file's own type could have it run. @line may be 0. */
gboolean cg_text_editor_launch (const char *path, guint32 line, GAppLaunchContext *context,
                                GError **error);
