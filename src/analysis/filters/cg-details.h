/* Makes a function of each detail of a trace, such as the header that one of clang's "Source"
 * events parses. A reader puts a fragment with the detail under the event's frame, and provides a
 * function with the detail as its name and the event's name as its object. Any thread may call
 * these. */
#pragma once

#include "model/cg-builder.h"

gboolean cg_profile_has_details (CgProfile *profile);
/* Adds the new contexts to @builder, and returns for g_free() what became of each of @profile's. */
CgContextImage *cg_contexts_split_details (CgProfile *profile, CgBuilder *builder);
/* Rows count an event's calls together, so this moves those of each detail, by the intervals.
 * @new has the rows of @old, moved by @images. */
void cg_details_move_counts (CgProfile *profile, const CgContextImage *images, const CgRecords *old,
                             CgRecords *new);
