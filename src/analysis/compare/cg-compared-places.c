#include "analysis/compare/cg-compared-places.h"

void
cg_compared_places_join (CgPlaces *self)
{
  const CgComparison *comparison = self->figures->comparison;

  cg_vector_push (&self->rows,
                  ((CgRow){ CG_ROW_PROFILE, CG_NONE, .inclusive = self->figures->weights->total,
                            .self = CG_COST_UNKNOWN, .count = CG_COST_UNKNOWN }));
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const CgPlaces *own = self->sides[side];
      const CgId offset = cg_compared_places_get_offset (self, side);

      self->estimated |= own->estimated;
      for (gsize place = 1; place < own->rows.length; place++)
        {
          const CgRow *row = &own->rows.items[place];

          /* One build may have inlined what the other calls. */
          cg_vector_push (
              &self->rows,
              ((CgRow){ CG_ROW_FRAME, comparison->sides[side].nodes[row->node],
                        .inclusive = row->inclusive, .self = row->self, .count = row->count }));
        }
      for (gsize i = 0; i < own->links.length; i++)
        {
          CgLink link = own->links.items[i];

          link.from += link.from != 0 ? offset : 0;
          link.to += offset;
          cg_vector_push (&self->links, link);
        }
    }
}
