/* A typed growable array for the bulk tables; GArray stops at 4 GiB and costs a call per append. A
 * zeroed one is empty. The macros evaluate their arguments more than once, and take no lock. */
#pragma once

#include "base/cg-memory.h"
#include "base/cg-types.h"

#define CG_VECTOR(Type)                                                                            \
  struct                                                                                           \
  {                                                                                                \
    Type *items;                                                                                   \
    gsize length;                                                                                  \
    gsize capacity;                                                                                \
  }

typedef CG_VECTOR (CgId) CgIdVector;
typedef CG_VECTOR (CgCost) CgCostVector;
typedef CG_VECTOR (guint64) CgOffsetVector;
typedef CG_VECTOR (guint8) CgByteVector;

static inline gpointer
cg_vector_grow (gpointer items, gsize *capacity, gsize needed, gsize item_size)
{
  if (G_LIKELY (needed <= *capacity && items != NULL))
    return items;
  *capacity = MAX (MAX (needed, *capacity * 2), 4);
  return g_realloc_n (items, *capacity, item_size);
}

/* Makes room for @n more items. This and the macros below may move the items. */
#define cg_vector_reserve(vector, n)                                                               \
  ((vector)->items = cg_vector_grow ((vector)->items, &(vector)->capacity, (vector)->length + (n), \
                                     sizeof *(vector)->items))

/* Appends @n uninitialised items and gives the first of them. */
#define cg_vector_extend(vector, n)                                                                \
  (cg_vector_reserve (vector, n), (vector)->length += (n), (vector)->items + (vector)->length - (n))

#define cg_vector_push(vector, item)                                                               \
  ((void) cg_vector_reserve (vector, 1), (vector)->items[(vector)->length] = (item),               \
   (void) (vector)->length++)

#define cg_vector_append(vector, other)                                                            \
  ((other)->length > 0 ? memcpy (cg_vector_extend (vector, (other)->length), (other)->items,       \
                                 (other)->length * sizeof *(other)->items)                         \
                       : NULL)

#define cg_vector_shrink(vector)                                                                   \
  ((vector)->capacity = (vector)->length,                                                          \
   (vector)->items = g_realloc_n ((vector)->items, (vector)->length, sizeof *(vector)->items))

#define cg_vector_last(vector) ((vector)->items[(vector)->length - 1])

#define cg_vector_clear(vector)                                                                    \
  (g_free ((vector)->items), (vector)->items = NULL, (vector)->length = (vector)->capacity = 0)

static inline void
cg_id_vector_clear (CgIdVector *vector)
{
  cg_vector_clear (vector);
}
static inline void
cg_cost_vector_clear (CgCostVector *vector)
{
  cg_vector_clear (vector);
}
static inline void
cg_byte_vector_clear (CgByteVector *vector)
{
  cg_vector_clear (vector);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgIdVector, cg_id_vector_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgCostVector, cg_cost_vector_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgByteVector, cg_byte_vector_clear)

/* Returns @n ids that are all CG_NONE. Free with g_free(). */
static inline CgId *
cg_ids_new_unset (gsize n)
{
  return memset (cg_new_zeros (CgId, MAX (n, 1)), 0xff, n * sizeof (CgId));
}
