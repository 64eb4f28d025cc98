/* The calls into and out of a function or cycle, as far as the selected parts have them. It only
 * reads figures, so any thread may call it. */
#pragma once

#include "model/cg-figures.h"

/* Appends the calls that the selected parts made, the most expensive first. For a cycle these are
 * the calls that enter or leave it. */
void cg_neighbours_list (const CgFigures *figures, CgId node, CgDirection direction,
                         CgIdVector *calls);
