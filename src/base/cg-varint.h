/* LEB128 integers. Signed values are zigzag-mapped first, so that small ones stay short. */
#pragma once

#include "base/cg-types.h"

#define CG_VARINT_MAX_BYTES ((gsize) 10)

CG_ALWAYS_INLINE guint8 *
cg_varint_put (guint8 *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    *out++ = (guint8) (value | 0x80);
  *out++ = (guint8) value;
  return out;
}

CG_ALWAYS_INLINE guint8 *
cg_varint_put_signed (guint8 *out, gint64 value)
{
  return cg_varint_put (out, ((guint64) value << 1) ^ (guint64) (value >> 63));
}

/* Reading past the end gives zeros and sets `failed`, so callers check once for each record. */
typedef struct
{
  const guint8 *next;
  const guint8 *end;
  gboolean failed;
} CgVarintReader;

static inline guint64
cg_varint_get (CgVarintReader *reader)
{
  guint64 value = 0;

  if (G_LIKELY (reader->next < reader->end && *reader->next < 0x80))
    return *reader->next++;
  for (guint shift = 0; shift < 64 && reader->next < reader->end; shift += 7)
    {
      const guint8 byte = *reader->next++;

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
  reader->failed = TRUE;
  return 0;
}

static inline gint64
cg_varint_get_signed (CgVarintReader *reader)
{
  const guint64 value = cg_varint_get (reader);

  return (gint64) ((value >> 1) ^ -(value & 1));
}
