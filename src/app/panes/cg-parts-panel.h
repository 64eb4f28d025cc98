/* Chooses the parts that the figures are summed over, and shows how the selection is spread over
 * them. Main thread only; the costs are worked out in a job. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_PARTS_PANEL (cg_parts_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgPartsPanel, cg_parts_panel, CG, PARTS_PANEL, CgPane)
