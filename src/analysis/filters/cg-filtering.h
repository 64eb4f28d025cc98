/* Applies filters by deriving a profile, so that every figure and view follows without knowing of
 * them. The result shares its functions, events and timed samples with the original. Stacks keep
 * their lines; a part without stacks has no positions left.
 *
 * Each part is filtered by itself, so the result serves any selection of parts. Whatever their
 * order in the list, filters apply in this one: details, labels, inlined code, hiding, focus,
 * folding, recursion. Any thread may call these. */
#pragma once

#include "state/cg-view-state.h"

/* Returns a new reference, to @profile itself if @state has no filters. Fails if it is cancelled.
 */
CgProfile *cg_profile_filter (CgProfile *profile, const CgViewState *state,
                              GCancellable *cancellable, GError **error);
/* Whether that has to share costs out in proportion for any of the selected @parts, or their
 * profiler did. */
gboolean cg_filters_estimate (CgProfile *profile, const CgViewState *state, GBytes *parts);
