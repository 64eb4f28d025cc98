/* Save, Save As, and the question before a window closes: none closes unasked while that would lose
 * a note, a draft or a deleted document. Main thread only. */
#pragma once

#include "app/cg-file-window.h"

void cg_save_actions_add (CgFileWindow *window);
