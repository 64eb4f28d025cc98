/* Which hue a function gets, in every table, drawing and export. It follows from the analysis
 * alone, so any thread may ask. */
#pragma once

#include "analysis/cg-analysis.h"
#include "render/cg-theme.h"

/* A hue for cg_theme_tint(), which a float holds too. @node may be CG_NONE. */
double cg_palette_get_hue (const CgAnalysis *analysis, CgId node);
