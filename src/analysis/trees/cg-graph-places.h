/* The places of figures without stacks: a function or cycle each, with a link for every call that
 * leads onwards. Only cg-places.c calls this, on the thread that makes the places. */
#pragma once

#include "analysis/trees/cg-place-table.h"

/* Adds the rows and links to places that have only their first row. They follow the order of @like,
 * which are of another event, or else one of their own. */
void cg_graph_places_add (CgPlaces *self, const CgPlaces *like);
/* Makes the roots add up to the total, once the links are indexed. */
void cg_graph_places_balance (CgPlaces *self);
