/* Ctrl+K: one entry that finds any command, function or saved view. Functions are searched on
 * another thread, and Enter waits for the answer to all that was typed. */
#pragma once

#include "app/cg-file-window.h"

#define CG_TYPE_FINDER (cg_finder_get_type ())
G_DECLARE_FINAL_TYPE (CgFinder, cg_finder, CG, FINDER, GtkPopover)

/* Adds "find" to @window. */
void cg_finder_add_action (CgFileWindow *window);
