/* Sums a comparison up, and has its legend and its switches. It hides outside one. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_COMPARISON_BAR (cg_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgComparisonBar, cg_comparison_bar, CG, COMPARISON_BAR, CgPane)
