/* The commands for notes, saved views and their tour, with undo and redo. Those for one note or
 * view take its position. */
#pragma once

#include "app/cg-file-window.h"

void cg_note_actions_add (CgFileWindow *window);
