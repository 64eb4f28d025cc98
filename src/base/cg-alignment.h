/* Finds what two lists of texts have in common, in order, as diff does. Any thread. */
#pragma once

#include "base/cg-vector.h"

/* Between their common start and end, lists that need more insertions and deletions than this are
 * taken to have nothing in common. */
#define CG_MAX_EDITS 2000

/* Returns, for g_free(), the position in @to of each text of @from, or CG_NONE. */
CgId *cg_align_texts (const GPtrArray *from, const GPtrArray *to);
