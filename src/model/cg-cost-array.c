#include "model/cg-cost-array.h"

G_DEFINE_BOXED_TYPE (CgCostArray, cg_cost_array, cg_cost_array_copy, cg_cost_array_free)

static gsize
size_for (guint length)
{
  return sizeof (CgCostArray) + length * sizeof (CgCost);
}

CgCostArray *
cg_cost_array_new (guint length)
{
  CgCostArray *self = g_malloc (size_for (length));

  self->length = length;
  for (guint i = 0; i < length; i++)
    self->costs[i] = CG_COST_UNKNOWN;
  return self;
}

CgCostArray *
cg_cost_array_copy (const CgCostArray *self)
{
  return g_memdup2 (self, size_for (self->length));
}

void
cg_cost_array_free (CgCostArray *self)
{
  g_free (self);
}
