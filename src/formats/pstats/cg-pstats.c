#include "formats/pstats/cg-pstats.h"

#include "base/cg-error.h"
#include "formats/arcs/cg-arcs.h"
#include "formats/pstats/cg-marshal.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BYTES ((gsize) 256 << 20)

/* The positions in a function's tuple, and in a caller's, whose counts are the other way round. */
enum
{
  CALLER_COUNT = 0,
  SELF = 2,
  INCLUSIVE = 3,
  CALLERS = 4,
};

typedef struct
{
  CgMarshal marshal;
  CgArcs arcs;
  CgIndex index;       /* of the functions, by name, file and line */
  gboolean is_sampled; /* its counts are samples, and its lines are those that were executing */
  guint64 n_skipped;
} Reader;

/* A dictionary whose first key is a tuple of three, or the sampler's mark. */
gboolean
cg_pstats_recognise (const char *head, gsize length)
{
  return length >= 4 && (head[0] & 0x7f) == '{'
         && ((head[1] & 0x7f) == ')' || (head[1] & 0x7f) == '(') && (head[2] == 3 || head[2] == 1);
}

/* @shape has a letter for each item: "s" for a string, "n" for a number and "d" for a dictionary.
 */
static gboolean
has_shape (const Reader *self, const CgMarshalValue *value, const char *shape)
{
  if (value->kind != CG_MARSHAL_TUPLE || value->n_items != strlen (shape))
    return FALSE;
  for (gsize i = 0; i < value->n_items; i++)
    {
      const CgMarshalValue *item = cg_marshal_get_item (&self->marshal, value, i);

      if (shape[i] == 'n'
              ? item->kind != CG_MARSHAL_NUMBER || !isfinite (item->number)
              : item->kind != (shape[i] == 's' ? CG_MARSHAL_STRING : CG_MARSHAL_DICTIONARY))
        return FALSE;
    }
  return TRUE;
}

static CgCost
get_amount (const Reader *self, const CgMarshalValue *tuple, gsize position, CgCost factor)
{
  return cg_cost_scale (factor, cg_marshal_get_item (&self->marshal, tuple, position)->number);
}

static gboolean
match_function (gconstpointer table, CgId row, gconstpointer data)
{
  const CgDefinition *a = &((const CgArcsFunction *) table)[row].definition, *b = data;

  return a->name == b->name && a->file == b->file && a->line == b->line;
}

static CgId
find_function (Reader *self, const CgMarshalValue *key)
{
  const CgSpan file = cg_marshal_get_item (&self->marshal, key, 0)->text;
  const CgCost line = self->is_sampled ? 0 : get_amount (self, key, 1, 1);
  const CgDefinition function = {
    cg_arcs_intern (&self->arcs, cg_marshal_get_item (&self->marshal, key, 2)->text),
    cg_span_is (file, "~") ? CG_EMPTY_STRING : cg_arcs_intern (&self->arcs, file),
    (guint32) CLAMP (line, 0, G_MAXINT32),
    0,
  };
  const guint32 hash = cg_hash_words (cg_id_pair (function.name, function.file), function.line);
  const CgId row =
      cg_index_find (&self->index, hash, match_function, self->arcs.functions.items, &function);

  if (row != CG_NONE)
    return row;
  cg_index_insert (&self->index, hash, (CgId) self->arcs.functions.length);
  cg_vector_push (&self->arcs.functions, ((CgArcsFunction){ function, 0, CG_COST_UNKNOWN }));
  return (CgId) self->arcs.functions.length - 1;
}

/* The profile module gives a caller a bare count. */
static void
add_caller (Reader *self, CgId callee, const CgMarshalValue *key, const CgMarshalValue *value)
{
  CgArc arc = { .callee = callee, .cost = CG_COST_UNKNOWN };
  const gboolean is_bare = value->kind == CG_MARSHAL_NUMBER && isfinite (value->number);

  if (!has_shape (self, key, "sns") || !(is_bare || has_shape (self, value, "nnnn")))
    {
      self->n_skipped++;
      return;
    }
  arc.caller = find_function (self, key);
  arc.count =
      is_bare ? cg_cost_scale (1, value->number) : get_amount (self, value, CALLER_COUNT, 1);
  arc.count = MAX (arc.count, 0);
  if (!is_bare && !self->is_sampled)
    arc.cost = get_amount (self, value, INCLUSIVE, CG_TIME_PER_SECOND);
  cg_vector_push (&self->arcs.arcs, arc);
}

static void
add_function (Reader *self, const CgMarshalValue *key, const CgMarshalValue *value)
{
  const CgId row = find_function (self, key);
  const CgMarshalValue *callers = cg_marshal_get_item (&self->marshal, value, CALLERS);
  const CgCost inclusive = get_amount (self, value, INCLUSIVE, CG_TIME_PER_SECOND);
  CgArcsFunction *function = &self->arcs.functions.items[row];

  function->self = cg_cost_add (function->self, get_amount (self, value, SELF, CG_TIME_PER_SECOND));
  function->inclusive = function->inclusive != CG_COST_UNKNOWN
                            ? cg_cost_add (function->inclusive, inclusive)
                            : inclusive;
  for (gsize i = 0; i + 1 < callers->n_items; i += 2)
    add_caller (self, row, cg_marshal_get_item (&self->marshal, callers, i),
                cg_marshal_get_item (&self->marshal, callers, i + 1));
}

static gboolean
is_sampler_mark (const Reader *self, const CgMarshalValue *key)
{
  return has_shape (self, key, "s")
         && cg_span_is (cg_marshal_get_item (&self->marshal, key, 0)->text, "__sampled__");
}

static void
add_functions (Reader *self)
{
  const CgMarshalValue *table = &self->marshal.values.items[0];

  for (gsize i = 0; i + 1 < table->n_items; i += 2)
    self->is_sampled |= is_sampler_mark (self, cg_marshal_get_item (&self->marshal, table, i));
  for (gsize i = 0; i + 1 < table->n_items; i += 2)
    {
      const CgMarshalValue *key = cg_marshal_get_item (&self->marshal, table, i);
      const CgMarshalValue *value = cg_marshal_get_item (&self->marshal, table, i + 1);

      if (has_shape (self, key, "sns") && has_shape (self, value, "nnnnd"))
        add_function (self, key, value);
      else if (!is_sampler_mark (self, key))
        self->n_skipped++;
    }
}

static gboolean
read_content (Reader *self, const CgReading *reading, GBytes *content, GError **error)
{
  GError *failure = NULL;

  cg_marshal_decode (&self->marshal, content, &failure);
  add_functions (self);
  if (failure != NULL && self->arcs.functions.length == 0)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (!cg_reading_forgive (reading, failure, 0, error))
    return FALSE;
  if (self->n_skipped > 0)
    cg_builder_warn_of_damage (
        reading->builder, 0,
        g_dngettext (GETTEXT_PACKAGE,
                     "%u entry is not in the form of a Python profile, and is left out",
                     "%u entries are not in the form of a Python profile, and are left out",
                     (gulong) self->n_skipped),
        (guint) self->n_skipped);
  cg_builder_set_has_call_counts (reading->builder, !self->is_sampled);
  return cg_arcs_finish (&self->arcs, error) != NULL;
}

gboolean
cg_pstats_read (const CgReading *reading, GError **error)
{
  g_autoptr (GBytes) content = cg_reading_read_all (reading, MAX_BYTES, error);
  Reader self = { .arcs.builder = reading->builder };
  const gboolean is_read = content != NULL && read_content (&self, reading, content, error);

  cg_marshal_clear (&self.marshal);
  cg_arcs_clear (&self.arcs);
  cg_index_clear (&self.index);
  return is_read;
}
