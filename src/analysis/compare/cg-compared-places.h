/* The places of a comparison: those of one side followed by those of the other, under one root.
 * A tree merges their rows by function, and adds each side up by itself. It is filled on the
 * thread that makes the places. */
#pragma once

#include "analysis/trees/cg-place-table.h"

/* Fills the rows and links of @self, whose `sides` are set. */
void cg_compared_places_join (CgPlaces *self);

/* Where a side's places, other than its root, start. */
static inline CgId
cg_compared_places_get_offset (const CgPlaces *self, CgSide side)
{
  return side == CG_BEFORE ? 0 : (CgId) self->sides[CG_BEFORE]->rows.length - 1;
}
