/* What the file says about the run and the machine behind one part. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_RUN_PANEL (cg_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgRunPanel, cg_run_panel, CG, RUN_PANEL, CgPane)
