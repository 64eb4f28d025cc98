/* The page of a series: a sentence on the selected function, the plot, and the functions by what
 * they will cost. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_GROWTH_PAGE (cg_growth_page_get_type ())
G_DECLARE_FINAL_TYPE (CgGrowthPage, cg_growth_page, CG, GROWTH_PAGE, CgPane)
