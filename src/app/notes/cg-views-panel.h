/* Lists the saved views in the order of their tour. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_VIEWS_PANEL (cg_views_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgViewsPanel, cg_views_panel, CG, VIEWS_PANEL, CgPane)
