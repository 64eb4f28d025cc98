/* The strip above the pages: the threads along time, and under them a bar for the selected range
 * and for the durations of traced calls. It takes no room while the profile has no times. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TIME_STRIP (cg_time_strip_get_type ())
G_DECLARE_FINAL_TYPE (CgTimeStrip, cg_time_strip, CG, TIME_STRIP, CgPane)

/* Adds "select-range", which gives the strip the focus, "clear-range", "compare-rest",
 * "compare-range" and "longest-call". Each is enabled while it can do something. */
void cg_time_strip_add_actions (CgTimeStrip *self, GActionMap *map);
