/* What the strip, the Timeline page and their commands do to a view state. They only edit a state,
 * and the caller commits it. */
#pragma once

#include "render/time/cg-axis.h"

/* The time at @x, rounded to a figure that is as short as the width of a pixel allows. */
CgTime cg_axis_get_round_time (const CgAxis *axis, double x);

/* Selects @range, and has the Timeline page follow it. A range that covers @run selects none. */
void cg_view_state_set_range (CgViewState *self, CgRange range, CgRange run);
/* Compares the range with the rest of the run, or else with @base. Their lengths differ, so a new
 * comparison is one of shares. */
void cg_view_state_compare_range (CgViewState *self, const CgRange *base);
/* Selects the parts that @chosen has a 1 for. @current is the selection so far. With @toggles it
 * adds or removes them. Without, choosing what is selected already goes back to the file's
 * selection. */
void cg_view_state_choose_parts (CgViewState *self, GBytes *current, const guint8 *chosen,
                                 gboolean toggles);
