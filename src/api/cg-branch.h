/* The item that is a row of a tree. It keeps the tree, and takes its lock to grow children. */
#pragma once

#include "api/cg-item.h"

#define CG_TYPE_BRANCH (cg_branch_get_type ())
G_DECLARE_FINAL_TYPE (CgBranch, cg_branch, CG, BRANCH, CgItem)

/* @row is that of node @id. Passing it in spares the main thread the tree's lock. */
CgBranch *cg_branch_new (CgTree *tree, CgId id, const CgRow *row);
/* Takes the lock. */
CgBranch *cg_branch_new_root (CgTree *tree);
