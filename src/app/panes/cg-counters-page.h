/* What a profile without functions shows: its counters, and the metrics that follow from them.
 * Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_COUNTERS_PAGE (cg_counters_page_get_type ())
G_DECLARE_FINAL_TYPE (CgCountersPage, cg_counters_page, CG, COUNTERS_PAGE, CgPane)
