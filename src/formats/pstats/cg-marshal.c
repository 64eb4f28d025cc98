#include "formats/pstats/cg-marshal.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define KEEPS_REFERENCE 0x80
/* A caller's key lies four deep. */
#define MAX_DEPTH 8
#define UNTIL_MARK G_MAXSIZE

typedef struct
{
  CgId value;
  gsize first_pending;
  gsize n_items; /* UNTIL_MARK for a dictionary */
} Container;

typedef struct
{
  CgMarshal *result;
  const guint8 *next;
  const guint8 *end;
  const char *fault;
  gboolean met_code;
  CgIdVector references;
  CgIdVector interned; /* Python 2's own list of references */
  CgIdVector pending;  /* the items of the open containers */
  Container open[MAX_DEPTH];
  gsize depth;
} Decoder;

static CgSpan
take_bytes (Decoder *self, gsize length)
{
  const char *start = (const char *) self->next;

  if (length > (gsize) (self->end - self->next))
    self->fault = _ ("The file is cut short");
  else
    self->next += length;
  return (CgSpan){ start, (const char *) self->next };
}

static guint64
take_integer (Decoder *self, gsize width)
{
  const CgSpan bytes = take_bytes (self, width);
  guint64 value = 0;

  memcpy (&value, bytes.start, cg_span_length (bytes));
  return GUINT64_FROM_LE (value);
}

static double
take_double (Decoder *self)
{
  const guint64 bits = take_integer (self, sizeof bits);
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* A count that carries the sign, then digits of 15 bits, the lowest first. */
static double
take_long (Decoder *self)
{
  const gint64 count = (gint32) take_integer (self, 4);
  double value = 0;

  for (gint64 i = 0; i < ABS (count) && self->fault == NULL; i++)
    value += ldexp ((double) take_integer (self, 2), (int) MIN (i, 100) * 15);
  return count < 0 ? -value : value;
}

static CgId
take_reference (Decoder *self, const CgIdVector *list)
{
  const guint64 slot = take_integer (self, 4);
  const CgMarshalValue *value =
      slot < list->length ? &self->result->values.items[list->items[slot]] : NULL;

  /* Sharing a dictionary would let a small file stand for any number of calls. */
  if (value != NULL && value->kind != CG_MARSHAL_UNFINISHED
      && (value->kind != CG_MARSHAL_DICTIONARY || value->n_items == 0))
    return list->items[slot];
  if (self->fault == NULL)
    self->fault = _ ("A reference in the file is damaged");
  return CG_NONE;
}

static void
open_container (Decoder *self, CgId value, gsize n_items)
{
  if (self->depth == MAX_DEPTH)
    self->fault = _ ("The values are nested more deeply than in a Python profile");
  else
    self->open[self->depth++] = (Container){ value, self->pending.length, n_items };
}

static CgId
close_container (Decoder *self)
{
  const Container *closed = &self->open[--self->depth];
  const CgIdVector items = { self->pending.items + closed->first_pending,
                             .length = self->pending.length - closed->first_pending };

  self->result->values.items[closed->value] = (CgMarshalValue){
    closed->n_items == UNTIL_MARK ? CG_MARSHAL_DICTIONARY : CG_MARSHAL_TUPLE,
    .first_item = self->result->items.length,
    .n_items = items.length,
  };
  cg_vector_append (&self->result->items, &items);
  self->pending.length = closed->first_pending;
  return closed->value;
}

static CgMarshalValue
take_plain_value (Decoder *self, char type)
{
  if (type == 'i' || type == 'g' || type == 'l')
    return (CgMarshalValue){ CG_MARSHAL_NUMBER, .number = type == 'i'
                                                              ? (gint32) take_integer (self, 4)
                                                          : type == 'g' ? take_double (self)
                                                                        : take_long (self) };
  if (type != '\0' && strchr ("zZaAuts", type) != NULL)
    return (CgMarshalValue){ CG_MARSHAL_STRING,
                             .text = take_bytes (
                                 self, take_integer (self, type == 'z' || type == 'Z' ? 1 : 4)) };
  self->met_code = type == 'c';
  if (type != 'N' && type != 'T' && type != 'F' && self->fault == NULL)
    self->fault = _ ("The file holds a value that a Python profile does not have");
  return (CgMarshalValue){ .kind = CG_MARSHAL_NONE };
}

/* Returns the value that the next bytes finish, or CG_NONE if they start a container. */
static CgId
take_step (Decoder *self)
{
  const CgId id = (CgId) self->result->values.length;
  const Container *inner = self->depth > 0 ? &self->open[self->depth - 1] : NULL;
  CgMarshalValue value = { .kind = CG_MARSHAL_UNFINISHED };
  guint8 code;
  char type;

  if (inner != NULL && self->pending.length - inner->first_pending == inner->n_items)
    return close_container (self);
  code = (guint8) take_integer (self, 1);
  type = (char) (code & ~KEEPS_REFERENCE);
  if (type == '0' && inner != NULL && inner->n_items == UNTIL_MARK)
    return close_container (self);
  if (type == 'r' || type == 'R')
    return take_reference (self, type == 'r' ? &self->references : &self->interned);

  if (code & KEEPS_REFERENCE)
    cg_vector_push (&self->references, id);
  if (type == 't')
    cg_vector_push (&self->interned, id);
  if (type == '{' || type == '(' || type == ')')
    open_container (self, id, type == '{' ? UNTIL_MARK : take_integer (self, type == '(' ? 4 : 1));
  else
    value = take_plain_value (self, type);
  cg_vector_push (&self->result->values, value);
  return value.kind != CG_MARSHAL_UNFINISHED ? id : CG_NONE;
}

gboolean
cg_marshal_decode (CgMarshal *result, GBytes *bytes, GError **error)
{
  gsize length;
  const guint8 *start = g_bytes_get_data (bytes, &length);
  Decoder self = { .result = result, .next = start, .end = start + length };

  cg_vector_reserve (&self.pending, 1);
  do
    {
      const CgId value = take_step (&self);

      if (value != CG_NONE && self.fault == NULL)
        cg_vector_push (&self.pending, value);
    }
  while (self.depth > 0 && self.fault == NULL);

  if (self.depth > 1)
    self.pending.length = self.open[1].first_pending;
  if (self.depth > 0)
    {
      self.depth = 1;
      close_container (&self);
    }
  else if (self.fault == NULL && self.next < self.end)
    self.fault = _ ("More data follows the profile");
  if (self.met_code)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                         _ ("A function is named by a code object, as “python -m profile” writes "
                            "it. Record with “python -m cProfile” instead."));
  else if (self.fault != NULL)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, self.fault);
  cg_vector_clear (&self.references);
  cg_vector_clear (&self.interned);
  cg_vector_clear (&self.pending);
  return self.fault == NULL;
}

void
cg_marshal_clear (CgMarshal *self)
{
  cg_vector_clear (&self->values);
  cg_vector_clear (&self->items);
}
