/* A growable array of 64-bit values in half the room. Nearly all that a large profile records fit
 * 31 bits, so a cell holds such a value itself, and otherwise the place of a wide one. A zeroed
 * vector is empty. Threads may share one once it no longer changes. */
#pragma once

#include "base/cg-vector.h"

typedef struct
{
  CG_VECTOR (gint32) cells; /* a negative one is the complement of a place in `wide` */
  CgCostVector wide;
} CgNarrowVector;

void cg_narrow_clear (CgNarrowVector *self);
/* @self must be empty. */
void cg_narrow_copy (CgNarrowVector *self, const CgNarrowVector *other);
/* Returns the costs in full. Free with g_free(). */
CgCost *cg_narrow_unpack (const CgNarrowVector *self);
/* Private: stores a cost that is negative or large, and returns its cell. */
gint32 cg_narrow_keep_wide (CgNarrowVector *self, CgCost cost);

static inline gsize
cg_narrow_count (const CgNarrowVector *self)
{
  return self->cells.length;
}

static inline CgCost
cg_narrow_get (const CgNarrowVector *self, gsize index)
{
  const gint32 cell = self->cells.items[index];

  return G_LIKELY (cell >= 0) ? cell : self->wide.items[~cell];
}

static inline gint32
cg_narrow_make_cell (CgNarrowVector *self, CgCost cost)
{
  return G_LIKELY ((guint64) cost <= G_MAXINT32) ? (gint32) cost : cg_narrow_keep_wide (self, cost);
}

/* Appends a row of @width: the @n_costs of @costs, and then zeros. */
static inline void
cg_narrow_append (CgNarrowVector *self, const CgCost *costs, gsize n_costs, gsize width)
{
  gint32 *const cells = cg_vector_extend (&self->cells, width);

  for (gsize i = 0; i < width; i++)
    cells[i] = i < n_costs ? cg_narrow_make_cell (self, costs[i]) : 0;
}

static inline void
cg_narrow_push (CgNarrowVector *self, CgCost cost)
{
  cg_narrow_append (self, &cost, 1, 1);
}

static inline void
cg_narrow_add (CgNarrowVector *self, gsize index, CgCost cost)
{
  gint32 *const cell = &self->cells.items[index];

  if (*cell >= 0)
    *cell = cg_narrow_make_cell (self, cg_cost_add (*cell, cost));
  else
    self->wide.items[~*cell] = cg_cost_add (self->wide.items[~*cell], cost);
}
