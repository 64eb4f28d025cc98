/* The heading over the pages: the selected function with its figures and its menu, and the buttons
 * that show the list and the callers. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_SUMMARY (cg_summary_get_type ())
G_DECLARE_FINAL_TYPE (CgSummary, cg_summary, CG, SUMMARY, CgPane)
