/* The selected function's name, place and figures, and the filters that are in force. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_SUMMARY (cg_summary_get_type ())
G_DECLARE_FINAL_TYPE (CgSummary, cg_summary, CG, SUMMARY, CgPane)
