/* From a document's profile to the analysis of one of its views. This is the one place where the
 * user's formulas, the ownership marks and the view's own base meet the profile. Any thread; all
 * of it blocks. */
#pragma once

#include "analysis/cg-analysis.h"
#include "state/cg-annotations.h"

/* @profile may have formulas already, which those of @annotations replace. The rest is as for
 * cg_analysis_new(). */
CgAnalysis *cg_analysis_new_for_view (CgProfile *profile, const CgAnnotations *annotations,
                                      const CgViewState *state, const CgAnalysis *previous,
                                      GCancellable *cancellable, GError **error);
