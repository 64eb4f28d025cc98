/* Sums a comparison up, names its causes and has its switches. It hides outside one. Main thread
 * only; a job finds the causes. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_COMPARISON_BAR (cg_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgComparisonBar, cg_comparison_bar, CG, COMPARISON_BAR, CgPane)
