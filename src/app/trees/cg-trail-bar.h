/* The way from a tree's root to the subtree on show, and whether its figures are estimates. Main
 * thread only. */
#pragma once

#include "analysis/trees/cg-trail.h"

#include <gtk/gtk.h>

#define CG_TYPE_TRAIL_BAR (cg_trail_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgTrailBar, cg_trail_bar, CG, TRAIL_BAR, GtkBox)

void cg_trail_bar_show (CgTrailBar *self, const CgTrail *trail, const CgTree *tree);
