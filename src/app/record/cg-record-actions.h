/* The actions "record" and "record-again". Only a command that the user has run in this session of
 * Callgaze starts without being shown first. Main thread only. */
#pragma once

#include "app/cg-file-window.h"

void cg_record_actions_add (CgFileWindow *window);
