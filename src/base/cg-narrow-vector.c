#include "base/cg-narrow-vector.h"

#include <string.h>

void
cg_narrow_clear (CgNarrowVector *self)
{
  cg_vector_clear (&self->cells);
  cg_vector_clear (&self->wide);
}

void
cg_narrow_copy (CgNarrowVector *self, const CgNarrowVector *other)
{
  g_assert (self->cells.length == 0);
  cg_vector_append (&self->cells, &other->cells);
  cg_vector_append (&self->wide, &other->wide);
}

CgCost *
cg_narrow_unpack (const CgNarrowVector *self)
{
  CgCost *costs = g_new (CgCost, self->cells.length);

  for (gsize i = 0; i < self->cells.length; i++)
    costs[i] = cg_narrow_get (self, i);
  return costs;
}

gint32
cg_narrow_keep_wide (CgNarrowVector *self, CgCost cost)
{
  /* The limit on stored costs keeps a vector far below this. */
  g_assert (self->wide.length <= G_MAXINT32);
  cg_vector_push (&self->wide, cost);
  return ~(gint32) (self->wide.length - 1);
}
