#include "analysis/filters/cg-context-rows.h"

#include "analysis/costs/cg-propagation-private.h"

void
cg_context_rows_init (CgContextRows *self, CgProfile *from, const CgContextImage *images,
                      CgProfile *to)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (to, &n_contexts);

  *self = (CgContextRows){ from, images, contexts, .row_of = cg_ids_new_unset (n_contexts) };
}

void
cg_context_rows_clear (CgContextRows *self)
{
  g_clear_pointer (&self->row_of, g_free);
  cg_vector_clear (&self->n_points);
}

static gsize
find_row (CgContextRows *self, CgRecords *new, CgId context)
{
  const gsize n_columns = new->columns.length;
  CgId *row = &self->row_of[context];

  if (*row >= new->contexts.length || new->contexts.items[*row] != context)
    {
      *row = (CgId) new->contexts.length;
      cg_vector_push (&new->contexts, context);
      cg_vector_push (&new->context_counts, 0);
      memset (cg_vector_extend (&new->context_costs, n_columns), 0, n_columns * sizeof (CgCost));
      memset (cg_vector_extend (&self->n_points, n_columns), 0, n_columns);
    }
  return *row;
}

static void
add_cost (CgContextRows *self, CgRecords *new, CgId context, CgId column, CgCost cost)
{
  const gsize cell = find_row (self, new, context) * new->columns.length + column;

  new->context_costs.items[cell] = cg_cost_add (new->context_costs.items[cell], cost);
}

/* An inclusive cost is counted in every ancestor already. So it is added to the ancestors that it
 * gains, and taken from those that it loses: both chains go up until they meet. */
static void
move_inclusive (CgContextRows *self, CgRecords *new, const CgContext *old, CgId gaining,
                CgId column, CgCost cost)
{
  CgId losing = old->parent != CG_NONE ? self->images[old->parent].context : CG_NONE;

  while (cost != 0 && gaining != losing)
    {
      /* A parent has a lower id than its child, and CG_NONE + 1 is the lowest of all. */
      CgId *deeper = gaining + 1 > losing + 1 ? &gaining : &losing;

      add_cost (self, new, *deeper, column, deeper == &gaining ? cost : -cost);
      *deeper = self->new_contexts[*deeper].parent;
    }
}

static void
move_column (CgContextRows *self, const CgRecords *old, CgRecords *new, CgId column)
{
  const CgPropagation propagation = cg_propagation_for (self->from, old->columns.items[column]);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->from, &n_contexts);

  for (gsize row = 0; row < old->contexts.length; row++)
    {
      const CgId context = old->contexts.items[row];
      const CgContextImage image = self->images[context];
      const CgCost cost = cg_records_get_cost (old, &old->context_costs, row, column);

      if (!propagation.is_self)
        move_inclusive (self, new, &contexts[context], image.context, column, cost);
      else if (image.context != CG_NONE && propagation.adds_up)
        add_cost (self, new, image.context, column, cost);
      else if (image.context != CG_NONE && !image.merged)
        {
          const gsize cell = find_row (self, new, image.context) * new->columns.length + column;

          cg_point_take (&new->context_costs.items[cell], &self->n_points.items[cell], cost);
        }
    }
}

void
cg_context_rows_move (CgContextRows *self, const CgRecords *old, CgRecords *new)
{
  const gsize n_columns = old->columns.length;

  self->n_points.length = 0;
  for (gsize row = 0; row < old->contexts.length; row++)
    {
      const CgContextImage image = self->images[old->contexts.items[row]];
      const gsize new_row = image.context != CG_NONE ? find_row (self, new, image.context) : 0;

      if (image.context != CG_NONE && !image.merged)
        new->context_counts.items[new_row] =
            cg_cost_add (new->context_counts.items[new_row], old->context_counts.items[row]);
    }
  for (CgId column = 0; column < n_columns; column++)
    move_column (self, old, new, column);
  for (CgId column = 0; column < n_columns; column++)
    if (!cg_propagation_for (self->from, old->columns.items[column]).adds_up)
      for (gsize cell = column; cell < new->context_costs.length; cell += n_columns)
        if (self->n_points.items[cell] == 0)
          new->context_costs.items[cell] = CG_COST_UNKNOWN;
}
