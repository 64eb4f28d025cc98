/* A function's machine code with the costs of both sides of a comparison. It reads both binaries,
 * and so blocks; any thread may call it. */
#pragma once

#include "render/code/cg-code-listing.h"

/* As cg_code_listing_new(), which is all that it is outside a comparison. */
CgCodeListing *cg_code_listing_new_compared (const CgAnalysis *analysis, CgId function,
                                             const CgOrigin *origin, gboolean intel_syntax);
