/* Applies filters by deriving a profile, so that every figure and view follows without knowing of
 * them. The result shares its functions and events with the original, and has no positions. */
#pragma once

#include "state/cg-filter.h"

/* Returns a new reference. Only the selected @parts have rows. *@estimated says whether costs had
 * to be shared out in proportion. Fails only if it is cancelled. */
CgProfile *cg_filters_apply (const GArray *filters, CgProfile *profile, GBytes *parts,
                             gboolean as_written, gboolean *estimated, GCancellable *cancellable,
                             GError **error);
