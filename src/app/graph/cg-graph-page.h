/* The call graph around the centre, with the controls for how much of it is drawn. The layout is
 * made on another thread, and the old drawing stays until it is ready. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_GRAPH_PAGE (cg_graph_page_get_type ())
G_DECLARE_FINAL_TYPE (CgGraphPage, cg_graph_page, CG, GRAPH_PAGE, CgPane)
