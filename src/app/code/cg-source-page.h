/* The selected function's source, with its controls. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_SOURCE_PAGE (cg_source_page_get_type ())
G_DECLARE_FINAL_TYPE (CgSourcePage, cg_source_page, CG, SOURCE_PAGE, CgPane)
