/* The actions that hand work on or take it over: exporting a picture or a report, and carrying
 * notes over. Their files are read and written on another thread. */
#pragma once

#include "app/cg-file-window.h"

void cg_exchange_actions_add (CgFileWindow *window);
