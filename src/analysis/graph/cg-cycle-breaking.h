/* Opens cycles up for estimated trees, which would otherwise draw a whole program as one box
 * because of one rare call. It keeps no state, so any thread may call it. */
#pragma once

#include "model/cg-figures.h"

/* Appends the active nodes of @figures, callers first. A cycle is replaced by its members if it is
 * large, or held together only by light calls. They come in an order in which the calls that lead
 * backwards cost little. */
void cg_order_breaking_cycles (const CgFigures *figures, gboolean may_break, CgIdVector *order);
