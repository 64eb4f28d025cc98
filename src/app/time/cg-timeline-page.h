/* The Timeline page: a flame chart of the selected threads. It needs a profile with times. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TIMELINE_PAGE (cg_timeline_page_get_type ())
G_DECLARE_FINAL_TYPE (CgTimelinePage, cg_timeline_page, CG, TIMELINE_PAGE, CgPane)
