/* Walks the context tree in depth-first order without a stack, however deep it is. Any thread
 * may call it. */
#pragma once

#include "model/cg-profile.h"

/* Returns the profile's contexts depth first: each is followed by its descendants. Free it with
 * g_free(). */
CgId *cg_preorder_of_contexts (CgProfile *profile);
