#include "base/cg-index.h"

#include "base/cg-memory.h"

#include <string.h>

#define LONG_TEXT_BYTES 64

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

static inline guint64
load_word (const char *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return word;
}

guint32
cg_hash_bytes (const char *bytes, gsize length)
{
  const char *const end = bytes + length;
  guint64 hash = length, last = 0;

  /* Each mix waits for the one before, so a long text goes through four chains of them. */
  if (length >= LONG_TEXT_BYTES)
    {
      guint64 b = 1, c = 2, d = 3;

      for (; end - bytes > 32; bytes += 32)
        {
          hash = cg_hash_mix (hash, load_word (bytes));
          b = cg_hash_mix (b, load_word (bytes + 8));
          c = cg_hash_mix (c, load_word (bytes + 16));
          d = cg_hash_mix (d, load_word (bytes + 24));
        }
      hash = cg_hash_mix (cg_hash_mix (cg_hash_mix (cg_hash_mix (hash, 0), b), c), d);
    }
  for (; end - bytes > 8; bytes += 8)
    hash = cg_hash_mix (hash, load_word (bytes));
  if (length >= 8)
    last = load_word (end - 8);
  else
    while (bytes < end)
      last = last << 8 | (guint8) *bytes++;
  return (guint32) cg_hash_mix (cg_hash_mix (hash, last), 0);
}
