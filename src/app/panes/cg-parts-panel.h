/* Chooses the parts that the figures are summed over, and shows how the selection is spread over
 * them. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_PARTS_PANEL (cg_parts_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgPartsPanel, cg_parts_panel, CG, PARTS_PANEL, CgPane)

/* Returns "2 of 3 Parts". */
char *cg_parts_describe_selection (const CgFigures *figures);
