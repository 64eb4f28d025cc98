/* How the labels of the samples split the cost, with a row for each value. Choosing one narrows
 * every view to it. It hides its content where there are no labels. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_LABEL_PANEL (cg_label_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgLabelPanel, cg_label_panel, CG, LABEL_PANEL, CgPane)
