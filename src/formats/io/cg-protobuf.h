/* The fields of a protocol buffer, one after another, lent from its bytes. Nothing is read past
 * their end: a bad field sets `failed` and ends the message. */
#pragma once

#include "base/cg-varint.h"

typedef enum
{
  CG_WIRE_VARINT = 0,
  CG_WIRE_64_BITS = 1,
  CG_WIRE_BYTES = 2,
  CG_WIRE_32_BITS = 5,
} CgWireType;

typedef struct
{
  guint64 number;
  CgWireType type;
  guint64 value;          /* of a varint */
  CgVarintReader content; /* of bytes, a string or a message; otherwise empty */
} CgField;

static inline CgVarintReader
cg_protobuf_open (gconstpointer bytes, gsize length)
{
  return (CgVarintReader){ bytes, (const guint8 *) bytes + length, FALSE };
}

/* FALSE at the end, and at damage, which sets `failed`. A field that is cut short then has what is
 * left as its content. */
static inline gboolean
cg_protobuf_next (CgVarintReader *message, CgField *field)
{
  guint64 key, length;

  *field = (CgField){ 0 };
  if (message->next == message->end || message->failed)
    return FALSE;
  key = cg_varint_get (message);
  field->number = key >> 3;
  field->type = (CgWireType) (key & 7);
  field->value = field->type == CG_WIRE_VARINT ? cg_varint_get (message) : 0;
  length = field->type == CG_WIRE_BYTES     ? cg_varint_get (message)
           : field->type == CG_WIRE_64_BITS ? 8
           : field->type == CG_WIRE_32_BITS ? 4
                                            : 0;
  message->failed |= field->number == 0
                     || (field->type > CG_WIRE_BYTES && field->type != CG_WIRE_32_BITS)
                     || length > (guint64) (message->end - message->next);
  length = MIN (length, (guint64) (message->end - message->next));
  field->content = cg_protobuf_open (message->next, field->type == CG_WIRE_BYTES ? length : 0);
  message->next += length;
  return !message->failed;
}

static inline char *
cg_field_dup_string (const CgField *field)
{
  return g_strndup ((const char *) field->content.next,
                    (gsize) (field->content.end - field->content.next));
}
