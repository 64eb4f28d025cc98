/* The lines of a comparison, with the costs of both sides. They are numbered as the open profile's
 * are. A line that only the base has, or that cannot be placed, is a row of its own with a
 * `base_line`. These read source files, and so block; any thread may call them. */
#pragma once

#include "render/code/cg-twin-files.h"

/* Those of @function, ordered by position. Sets *@twins, which the caller frees. */
CgSiteCosts *cg_compared_lines_new (const CgAnalysis *analysis, CgId function,
                                    const CgOrigin *origin, CgTwinFiles **twins);
/* As cg_hot_lines_new(), but in a comparison with both sides, the largest change first. */
CgSiteCosts *cg_hot_lines_new_compared (const CgAnalysis *analysis, const CgOrigin *origin);
