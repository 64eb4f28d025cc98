#include "base/cg-index.h"

#include "base/cg-memory.h"

#include <string.h>

void
cg_index_clear (CgIndex *self)
{
  g_free (self->slots);
  *self = (CgIndex){ 0 };
}

static void
place (CgIndex *self, CgIndexSlot slot)
{
  gsize i = slot.hash & self->mask;

  while (self->slots[i].row != CG_NONE)
    i = (i + 1) & self->mask;
  self->slots[i] = slot;
}

void
cg_index_reserve (CgIndex *self, gsize n_rows)
{
  const gsize old_size = self->slots != NULL ? self->mask + 1 : 0;
  CgIndexSlot *const old_slots = self->slots;
  gsize size = MAX (old_size, 64);

  while (size / 4 * 3 < n_rows)
    size *= 2;
  if (size == old_size)
    return;

  self->slots = memset (cg_new_zeros (CgIndexSlot, size), 0xff, size * sizeof (CgIndexSlot));
  self->mask = size - 1;
  for (gsize i = 0; i < old_size; i++)
    if (old_slots[i].row != CG_NONE)
      place (self, old_slots[i]);
  g_free (old_slots);
}

void
cg_index_insert (CgIndex *self, guint32 hash, CgId row)
{
  cg_index_reserve (self, ++self->n_used);
  place (self, (CgIndexSlot){ hash, row });
}

guint32
cg_hash_bytes (const char *bytes, gsize length)
{
  guint64 hash = length;
  guint64 word = 0;

  for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word)
    {
      memcpy (&word, bytes, sizeof word);
      hash = cg_hash_mix (hash, word);
    }
  for (word = 0; length > 0; length--)
    word = word << 8 | (guint8) *bytes++;
  return (guint32) cg_hash_mix (cg_hash_mix (hash, word), 0);
}
