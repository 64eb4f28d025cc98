/* The table that goes with a view in the HTML report: what its page is about, in figures. Blocks.
 */
#pragma once

#include "analysis/findings/cg-findings.h"

/* The top functions of the Overview, or else the start of the function list. */
void cg_html_add_functions (GString *page, const CgFindings *findings);
/* The callers and callees of @node. */
void cg_html_add_calls (GString *page, const CgAnalysis *analysis, CgId node);
/* The rows of the tree page, or the hot path through a flame graph or map. */
void cg_html_add_tree (GString *page, const CgAnalysis *analysis);
