/* Decodes the part of Python's marshal format that pstats files use: dictionaries, tuples, numbers
 * and strings. Strings point into the input. It belongs to one thread. */
#pragma once

#include "base/cg-vector.h"
#include "formats/io/cg-scan.h"

typedef enum
{
  CG_MARSHAL_UNFINISHED,
  CG_MARSHAL_NONE,
  CG_MARSHAL_NUMBER,
  CG_MARSHAL_STRING,
  CG_MARSHAL_TUPLE,
  CG_MARSHAL_DICTIONARY, /* its items are a key, its value, the next key… */
} CgMarshalKind;

typedef struct
{
  CgMarshalKind kind;
  union
  {
    double number;
    CgSpan text;
    struct
    {
      gsize first_item;
      gsize n_items;
    };
  };
} CgMarshalValue;

typedef struct
{
  CG_VECTOR (CgMarshalValue) values; /* the first is the outermost */
  CgIdVector items;
} CgMarshal;

/* Borrows @bytes, which must start with a dictionary. After a failure with CG_ERROR_DAMAGED, that
 * dictionary has the items that were whole. */
gboolean cg_marshal_decode (CgMarshal *result, GBytes *bytes, GError **error);
void cg_marshal_clear (CgMarshal *self);

static inline const CgMarshalValue *
cg_marshal_get_item (const CgMarshal *self, const CgMarshalValue *container, gsize position)
{
  return &self->values.items[self->items.items[container->first_item + position]];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgMarshal, cg_marshal_clear)
