/* The commands that start a comparison. "win.compare-uri" may come before the window's own file is
 * open. */
#pragma once

#include "app/cg-file-window.h"

void cg_compare_actions_add (CgFileWindow *window);
