/* The results of an analysis as list models of CgItems. Making one takes constant time, whatever
 * its length, and keeps a reference to its argument. The models never change. */
#pragma once

#include "analysis/trees/cg-outline.h"
#include "api/cg-item.h"

/* CgFunctions and CgCycles, and a plain CgItem for each group. */
GListModel *cg_ranking_list_items (CgRanking *ranking);
/* CgBranches. */
GListModel *cg_outline_list_items (CgOutline *outline);
GListModel *cg_hot_lines_list_items (CgSiteCosts *lines);
/* Takes ownership of @reach. */
GListModel *cg_reach_list_items (CgReach *reach);
