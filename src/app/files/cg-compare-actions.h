/* The commands that start a comparison. "win.compare-uri" may come before the window's own file is
 * open; its base then waits for that one load. Main thread only; a base is read on another. */
#pragma once

#include "app/cg-file-window.h"

void cg_compare_actions_add (CgFileWindow *window);
