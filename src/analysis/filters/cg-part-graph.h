/* The call graph of one part that has no stacks, as the file wrote it, for filters to reshape. It
 * holds only what the part touched, so filtering every part takes time in proportion to the rows.
 *
 * Its vertices are in an order that follows from the functions' names. Rounding therefore falls the
 * same way whatever the order of the files. It belongs to one thread. */
#pragma once

#include "analysis/costs/cg-propagation.h"

/* Each vertex and call has a sheet of costs for each column, and a last sheet with call counts. */
typedef struct
{
  CgIdVector callers;
  CgIdVector callees;
  CgCostVector costs;
} CgCallRows;

typedef struct
{
  CgProfile *profile;
  CgCost *name_hashes; /* for each function of the profile */
  CgId *vertex_of;     /* likewise; CG_NONE between parts */

  gsize n_sheets;
  CgPropagation *propagations; /* for each sheet */
  CgIdVector functions;        /* of each vertex */
  guint8 *is_gone;
  CgCost *own;

  /* One for each pair of caller and callee, ordered by both. */
  CgCallRows calls;
  CgId *first_call;
} CgPartGraph;

/* Borrows @profile. */
void cg_part_graph_init (CgPartGraph *self, CgProfile *profile);
void cg_part_graph_clear (CgPartGraph *self);

/* Replaces the graph by that of @records. */
void cg_part_graph_read (CgPartGraph *self, const CgRecords *records);
/* Replaces the calls, and empties @rows. Those from or to a vertex that is gone are left out. */
void cg_part_graph_take_calls (CgPartGraph *self, CgCallRows *rows);
/* Appends its rows to @records, which has the same columns. */
void cg_part_graph_write (const CgPartGraph *self, CgRecords *records);

static inline CgId
cg_part_graph_count_vertices (const CgPartGraph *self)
{
  return (CgId) self->functions.length;
}

static inline CgCost *
cg_part_graph_get_own (const CgPartGraph *self, CgId vertex)
{
  return self->own + vertex * self->n_sheets;
}

static inline CgCost *
cg_part_graph_get_call (const CgPartGraph *self, CgId call)
{
  return self->calls.costs.items + call * self->n_sheets;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPartGraph, cg_part_graph_clear)
