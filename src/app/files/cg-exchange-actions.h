/* The commands that involve another file than the window's own: Export and Carry Notes Over. */
#pragma once

#include "app/cg-file-window.h"

void cg_exchange_actions_add (CgFileWindow *window);
