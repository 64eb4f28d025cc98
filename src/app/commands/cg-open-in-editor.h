/* Opens a function or a line in the user's text editor. The source is looked for on another thread,
 * the same way as for the Source page. */
#pragma once

#include "app/cg-file-window.h"

/* Adds "open-in-editor", which takes a target. A function opens at its most expensive line. */
void cg_open_in_editor_add_action (CgFileWindow *window);
