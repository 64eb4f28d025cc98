/* A function's source or machine code with its costs, for the HTML report. Both read files, and so
 * block. */
#pragma once

#include "analysis/cg-analysis.h"
#include "code/cg-paths.h"

/* Only the lines with costs and a few around them are handed on, not the whole file. */
void cg_html_add_source (GString *page, const CgAnalysis *analysis, CgId function,
                         const CgOrigin *origin);
void cg_html_add_code (GString *page, const CgAnalysis *analysis, CgId function,
                       const CgOrigin *origin);
