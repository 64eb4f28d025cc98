/* Shows which source files would go into a document, and lets the user leave some out. Main thread
 * only; the files are looked for on another. */
#pragma once

#include "app/cg-session.h"

#include <gtk/gtk.h>

/* If the user agrees, it puts the files into @session before it calls @done with TRUE. @done is not
 * called once the parent has gone. */
void cg_sources_dialog_show (GtkWindow *parent, CgSession *session,
                             void (*done) (gpointer data, gboolean agreed), gpointer data);
