/* Filters for stacks, which are exact: each context is dropped, kept, or merged into another.
 * Both functions add the new context tree to @builder, and return for g_free() what became of
 * each context of @profile. They run on the builder's thread. */
#pragma once

#include "analysis/filters/cg-marks.h"
#include "model/cg-builder.h"

CgContextImage *cg_contexts_filter (CgProfile *profile, const CgMarks *marks, CgBuilder *builder);
/* A call of a function that is on the stack already goes back to that frame. */
CgContextImage *cg_contexts_collapse_recursion (CgProfile *profile, CgBuilder *builder);
