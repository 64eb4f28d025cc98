/* The legend of the session's colours in one line, for a page's toolbar. It shrinks to its swatches
 * where room is short. A click lists it in full, with the choice of colouring. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_LEGEND_BUTTON (cg_legend_button_get_type ())
G_DECLARE_FINAL_TYPE (CgLegendButton, cg_legend_button, CG, LEGEND_BUTTON, CgPane)
