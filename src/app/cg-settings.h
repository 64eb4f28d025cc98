/* What is remembered from one run to the next, apart from any document; data/ has the schema. Main
 * thread only. */
#pragma once

#include <gtk/gtk.h>

/* Lent for good. */
GSettings *cg_get_settings (void);
/* Gives @window the size that the last one had, and remembers its own when it closes. */
void cg_settings_size_window (GtkWindow *window);
/* Applies the style, and adds the action "style" that chooses it. */
void cg_settings_follow_style (GActionMap *application);
