/* The top-down, bottom-up or flat tree as rows that open. Jobs grow the tree and flatten its open
 * rows into an immutable outline, so the main thread never takes the tree's lock. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_TREE_PAGE (cg_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (CgTreePage, cg_tree_page, CG, TREE_PAGE, CgPane)
