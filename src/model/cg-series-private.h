/* What series and moments share in sorting and checking their columns. */
#pragma once

#include "model/cg-series.h"

/* Returns the positions in the order of their times, or NULL if they are in order as they are. */
CgId *cg_times_dup_order (const CgCostVector *times);

/* Puts a column into such an order, and frees its spare room. */
#define cg_column_settle(column, order)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree __typeof__ ((column)->items) unsorted =                                             \
        (order) != NULL ? g_memdup2 ((column)->items, (column)->length * sizeof *(column)->items)  \
                        : NULL;                                                                    \
                                                                                                   \
    for (gsize row = 0; unsorted != NULL && row < (column)->length; row++)                         \
      (column)->items[row] = unsorted[(order)[row]];                                               \
    cg_vector_shrink (column);                                                                     \
  }                                                                                                \
  G_STMT_END

static inline gboolean
cg_texts_are_valid (const CgTexts *self)
{
  return self->length == 0 || (self->items[0] == 0 && cg_vector_last (self) == 0);
}
