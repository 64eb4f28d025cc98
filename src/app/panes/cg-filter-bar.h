/* A chip for each filter that is in force, over every page, so that no figure is narrowed without a
 * sign of it. A click removes the filter. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_FILTER_BAR (cg_filter_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgFilterBar, cg_filter_bar, CG, FILTER_BAR, CgPane)
