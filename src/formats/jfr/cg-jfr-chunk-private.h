/* What the parts of the chunk decoder share: its integers, strings and metadata. */
#pragma once

#include "formats/jfr/cg-jfr-chunk.h"

/* Like LEB128, but a ninth byte gives all its bits and ends the number. */
static inline guint64
cg_jfr_take_integer (CgVarintReader *reader)
{
  guint64 value = 0;

  for (guint shift = 0; reader->next < reader->end; shift += 7)
    {
      const guint8 byte = *reader->next++;

      if (byte < 0x80 || shift == 56)
        return value | (guint64) byte << shift;
      value |= (guint64) (byte & 0x7f) << shift;
    }
  reader->failed = TRUE;
  return 0;
}

/* A count of things that take at least a byte each. */
static inline gsize
cg_jfr_take_count (CgVarintReader *reader)
{
  const guint64 count = cg_jfr_take_integer (reader);

  reader->failed |= count > (guint64) (reader->end - reader->next);
  return reader->failed ? 0 : count;
}

/* Appends a string to @text, which may be NULL. If it is in the pool, returns TRUE and its @key. */
gboolean cg_jfr_take_string (CgVarintReader *reader, GString *text, guint64 *key);
/* Fills the types and fields from the body of a metadata record. */
gboolean cg_jfr_read_metadata (CgJfrChunk *self, CgVarintReader body);
void cg_jfr_clear_metadata (CgJfrChunk *self);
/* Returns CG_NONE if there is none. */
CgId cg_jfr_find_type_by_id (const CgJfrChunk *self, guint64 id);
