/* The columns Before, After, Change and Ratio, which a table has during a comparison. */
#pragma once

#include "app/table/cg-table.h"
#include "model/cg-comparison.h"
#include "state/cg-view-state.h"

/* Their ids are this plus a CgCompareKey. */
#define CG_PAIR_COLUMNS 1000000

/* Adds them at @position, or removes them. */
void cg_pair_columns_show (CgTable *table, guint position, gboolean are_wanted);
/* @node may be CG_NONE. */
void cg_pair_columns_fill (CgCellContent *content, guint column, const CgFigures *figures,
                           CgId node, CgPair pair, gboolean is_inclusive);
