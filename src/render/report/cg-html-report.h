/* A finding as one static page, for people without Callgaze. It has no scripts and loads nothing.
 */
#pragma once

#include "analysis/cg-analysis.h"
#include "code/cg-paths.h"
#include "state/cg-annotations.h"

#define CG_HTML_SUFFIX ".html"

/* @analysis is of the view whose findings head the page, and that is shown if there are no saved
 * ones. @title is plain UTF-8. Blocks. */
GBytes *cg_html_report_write (const CgAnalysis *analysis, CgAnnotations *annotations,
                              const CgOrigin *origin, const char *title, GCancellable *cancellable,
                              GError **error);
