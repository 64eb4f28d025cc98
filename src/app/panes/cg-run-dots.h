/* The selected function's cost in each run of a comparison, as a row of dots for each side. It
 * shows only where there are several runs. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_RUN_DOTS (cg_run_dots_get_type ())
G_DECLARE_FINAL_TYPE (CgRunDots, cg_run_dots, CG, RUN_DOTS, CgPane)
