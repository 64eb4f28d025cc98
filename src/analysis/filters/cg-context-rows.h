/* Moves the context rows of parts to the tree that a filter made. It belongs to one thread. */
#pragma once

#include "model/cg-profile.h"

/* It borrows all but the rows. */
typedef struct
{
  CgProfile *from;
  const CgContextImage *images;
  const CgContext *new_contexts;
  CgId *row_of;          /* for each new context its last row, which may belong to another part */
  CgByteVector n_points; /* for each cost of the part at hand */
} CgContextRows;

/* @to has all its contexts already. */
void cg_context_rows_init (CgContextRows *self, CgProfile *from, const CgContextImage *images,
                           CgProfile *to);
void cg_context_rows_clear (CgContextRows *self);
/* @new has the same columns as @old, and no context rows yet. */
void cg_context_rows_move (CgContextRows *self, const CgRecords *old, CgRecords *new);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgContextRows, cg_context_rows_clear)
