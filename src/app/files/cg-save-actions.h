/* Save, Save As, and the question before a window with unsaved edits closes. */
#pragma once

#include "app/cg-file-window.h"

void cg_save_actions_add (CgFileWindow *window);
