/* Events under titles that need no knowledge of the profiler. Every result is one line of UTF-8 and
 * belongs to the caller. Any thread may call these. */
#pragma once

#include "model/cg-event-type.h"

/* "Instructions", "Time", "CPU cycles, user space" */
char *cg_text_for_event (CgEventType *event);
/* Where the user must type the name: "Instructions (Ir)", or the name alone if it says the same. */
char *cg_text_for_named_event (CgEventType *event);
