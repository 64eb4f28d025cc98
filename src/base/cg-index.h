/* A hash index over the rows of a flat table, with linear probing. It stores row numbers; the table
 * keeps the keys, and no row is ever removed. Threads may share one once it no longer grows. */
#pragma once

#include "base/cg-types.h"

typedef struct
{
  guint32 hash;
  CgId row;
} CgIndexSlot;

/* Zero-initialise to get an empty index. */
typedef struct
{
  CgIndexSlot *slots;
  gsize mask;
  gsize n_used;
} CgIndex;

typedef gboolean (*CgIndexMatch) (gconstpointer table, CgId row, gconstpointer key);

void cg_index_clear (CgIndex *self);
/* Makes room for @n_rows in all, so that inserting them never rehashes. */
void cg_index_reserve (CgIndex *self, gsize n_rows);
/* The row's key must not be in the index yet. */
void cg_index_insert (CgIndex *self, guint32 hash, CgId row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgIndex, cg_index_clear)

CG_ALWAYS_INLINE void
cg_index_prefetch (const CgIndex *self, guint32 hash)
{
  __builtin_prefetch (self->slots + (hash & self->mask));
}

/* Returns the row that @match accepts, or CG_NONE. Inline, so that @match is inlined too. */
static inline CgId
cg_index_find (const CgIndex *self, guint32 hash, CgIndexMatch match, gconstpointer table,
               gconstpointer key)
{
  if (self->slots == NULL)
    return CG_NONE;
  for (gsize i = hash & self->mask; self->slots[i].row != CG_NONE; i = (i + 1) & self->mask)
    if (self->slots[i].hash == hash && match (table, self->slots[i].row, key))
      return self->slots[i].row;
  return CG_NONE;
}

static inline guint64
cg_hash_mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 32);
}

static inline guint64
cg_id_pair (CgId high, CgId low)
{
  return (guint64) high << 32 | low;
}

static inline guint32
cg_hash_words (guint64 a, guint64 b)
{
  return (guint32) cg_hash_mix (cg_hash_mix (0, a), b);
}

guint32 cg_hash_bytes (const char *bytes, gsize length);
