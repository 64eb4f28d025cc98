/* The dialogs in which the user types a rule: a pattern to fold or hide by, and a prefix that marks
 * code as theirs or not. They end in the actions of cg-view-actions.h. Main thread only. */
#pragma once

#include "app/cg-file-window.h"

/* Adds "choose-pattern" and "choose-marks" to @window. */
void cg_rule_dialogs_add_actions (CgFileWindow *window);
