/* Says that the file, or the base that it is compared with, had problems, and lists them on
 * request. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_WARNING_BAR (cg_warning_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgWarningBar, cg_warning_bar, CG, WARNING_BAR, CgPane)
