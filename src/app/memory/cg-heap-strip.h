/* The strip of a memory profile: memory over time, and a bar that says what is chosen on it. It
 * takes no room unless the profile has a heap log. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_HEAP_STRIP (cg_heap_strip_get_type ())
G_DECLARE_FINAL_TYPE (CgHeapStrip, cg_heap_strip, CG, HEAP_STRIP, CgPane)

/* Gives the keyboard to the chart. Returns FALSE if there is none. */
gboolean cg_heap_strip_focus (CgHeapStrip *self);
/* Goes back to the whole run. Returns FALSE if there is no chart. */
gboolean cg_heap_strip_clear_range (CgHeapStrip *self);
