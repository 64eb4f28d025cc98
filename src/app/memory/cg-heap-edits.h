/* What choosing a moment or a range of a memory profile does to a view state. They only edit a
 * state, and the caller commits it. */
#pragma once

#include "analysis/memory/cg-heap-chart.h"

/* Selects a moment, a range or the whole run. A moment shows what is held. The first range shows
 * what was allocated, with a column for what it left behind, until the choice is something else
 * again. */
void cg_view_state_choose_heap_range (CgViewState *self, const CgHeapChart *chart, CgRange range);
/* Compares what is held at two moments. The earlier one is the base. */
void cg_view_state_compare_moments (CgViewState *self, const CgHeapChart *chart, CgTime one,
                                    CgTime other);
