/* Which hue a function gets, in every table, drawing and export: by default one for each of the
 * user's modules and a grey for each other owner, or one from its name if the view state says so.
 *
 * The modules are ranked once for a profile and its ownership marks, so a module keeps its hue
 * through every event, filter and range. Any thread may ask, and as often as it draws. */
#pragma once

#include "analysis/cg-analysis.h"
#include "render/cg-theme.h"

/* A hue for cg_theme_tint(), which a float holds too. @node may be CG_NONE. */
double cg_palette_get_hue (const CgAnalysis *analysis, CgId node);

/* Calls @func for each hue that costs enough to be seen, the user's modules first. Only while the
 * colouring is by ownership. */
typedef void (*CgHueFunc) (double hue, const char *title, gpointer data);
void cg_palette_list_hues (const CgAnalysis *analysis, CgHueFunc func, gpointer data);
