/* What an empty window shows: Open, and the recent files, which are read anew each time it appears.
 * Main thread only. */
#pragma once

#include <adwaita.h>

#define CG_TYPE_START_PAGE (cg_start_page_get_type ())
G_DECLARE_FINAL_TYPE (CgStartPage, cg_start_page, CG, START_PAGE, AdwBin)
