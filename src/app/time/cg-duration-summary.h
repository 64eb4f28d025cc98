/* How long the calls of the selected function took, as figures and a small histogram, with a
 * button for "win.longest-call". It is empty unless the function was traced. It emits "changed"
 * when it has new durations. */
#pragma once

#include "analysis/time/cg-durations.h"
#include "app/cg-pane.h"

#define CG_TYPE_DURATION_SUMMARY (cg_duration_summary_get_type ())
G_DECLARE_FINAL_TYPE (CgDurationSummary, cg_duration_summary, CG, DURATION_SUMMARY, CgPane)

/* Lent. They have no calls until some are found. */
const CgDurations *cg_duration_summary_get (CgDurationSummary *self);
