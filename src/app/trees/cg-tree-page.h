/* The top-down, bottom-up or flat tree as rows that open. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TREE_PAGE (cg_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (CgTreePage, cg_tree_page, CG, TREE_PAGE, CgPane)
