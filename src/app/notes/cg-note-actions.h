/* The commands for notes, saved views and their tour, with undo and redo. Those for one note or
 * view take its position, and do nothing if there is no such position. Main thread only. */
#pragma once

#include "app/cg-file-window.h"

void cg_note_actions_add (CgFileWindow *window);
