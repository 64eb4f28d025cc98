/* The page that a profile opens on: what ran, the findings, and the user's top functions. It
 * scrolls by itself and wants the window's whole width. Main thread only; a job finds the findings.
 */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_OVERVIEW_PAGE (cg_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (CgOverviewPage, cg_overview_page, CG, OVERVIEW_PAGE, CgPane)
