/* The name and description of the saved view on show, with the way to the next. Main thread only.
 * */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TOUR_BAR (cg_tour_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgTourBar, cg_tour_bar, CG, TOUR_BAR, CgPane)
