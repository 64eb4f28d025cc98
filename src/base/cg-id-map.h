/* Numbers a file's own 64-bit ids from 0, in the order in which they are added, so that a large id
 * costs no memory. Nothing is ever removed. Threads may share one once it no longer grows. */
#pragma once

#include "base/cg-index.h"
#include "base/cg-vector.h"

/* Zero-initialise to get an empty map. */
typedef struct
{
  CgOffsetVector keys;
  CgIndex index;
} CgIdMap;

static inline gboolean
cg_id_map_match (gconstpointer keys, CgId row, gconstpointer key)
{
  return ((const guint64 *) keys)[row] == *(const guint64 *) key;
}

/* Returns CG_NONE if there is no such key. */
static inline CgId
cg_id_map_find (const CgIdMap *self, guint64 key)
{
  /* Most files count from 1, and then a key says where it is. */
  if (key - 1 < self->keys.length && self->keys.items[key - 1] == key)
    return (CgId) (key - 1);
  return cg_index_find (&self->index, cg_hash_words (key, 0), cg_id_map_match, self->keys.items,
                        &key);
}

/* Returns FALSE if the key is known already. */
static inline gboolean
cg_id_map_add (CgIdMap *self, guint64 key)
{
  if (cg_id_map_find (self, key) != CG_NONE)
    return FALSE;
  cg_index_insert (&self->index, cg_hash_words (key, 0), (CgId) self->keys.length);
  cg_vector_push (&self->keys, key);
  return TRUE;
}

static inline void
cg_id_map_clear (CgIdMap *self)
{
  cg_vector_clear (&self->keys);
  cg_index_clear (&self->index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgIdMap, cg_id_map_clear)
