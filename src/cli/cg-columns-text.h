/* Figures padded to the columns of a terminal. These keep no state. */
#pragma once

#include "model/cg-figures.h"

#define CG_SHARE_WIDTH 8
#define CG_AMOUNT_WIDTH 9

/* Each ends in the separator before the next column. */
void cg_append_right (GString *line, const char *text, glong width);
void cg_append_cost (GString *line, const CgFigures *figures, CgCost cost, gboolean lower_bound);
