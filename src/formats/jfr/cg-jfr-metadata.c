#include "formats/jfr/cg-jfr-chunk-private.h"

enum
{
  STRING_NULL,
  STRING_EMPTY,
  STRING_POOLED,
  STRING_UTF8,
  STRING_UTF16,
  STRING_LATIN1,
};

static void
take_utf16 (CgVarintReader *reader, gsize length, GString *text)
{
  g_autofree gunichar2 *units = g_new (gunichar2, length + 1);
  g_autofree char *converted = NULL;

  for (gsize i = 0; i < length; i++)
    units[i] = (gunichar2) cg_jfr_take_integer (reader);
  if (text != NULL)
    {
      converted = g_utf16_to_utf8 (units, (glong) length, NULL, NULL, NULL);
      g_string_append (text, converted != NULL ? converted : "\uFFFD");
    }
}

gboolean
cg_jfr_take_string (CgVarintReader *reader, GString *text, guint64 *key)
{
  const guint64 encoding = cg_jfr_take_integer (reader);
  gsize length;

  reader->failed |= encoding > STRING_LATIN1;
  if (encoding == STRING_POOLED)
    *key = cg_jfr_take_integer (reader);
  if (encoding <= STRING_POOLED || reader->failed)
    return encoding == STRING_POOLED;

  length = cg_jfr_take_count (reader);
  if (encoding == STRING_UTF16)
    {
      take_utf16 (reader, length, text);
      return FALSE;
    }
  if (text != NULL && encoding == STRING_UTF8)
    g_string_append_len (text, (const char *) reader->next, (gssize) length);
  for (gsize i = 0; text != NULL && encoding == STRING_LATIN1 && i < length; i++)
    g_string_append_unichar (text, reader->next[i]);
  reader->next += length;
  return FALSE;
}

static gboolean
match_type (gconstpointer table, CgId row, gconstpointer key)
{
  return ((const CgJfrType *) table)[row].id == *(const guint64 *) key;
}

CgId
cg_jfr_find_type_by_id (const CgJfrChunk *self, guint64 id)
{
  return cg_index_find (&self->type_index, cg_hash_words (id, 0), match_type, self->types.items,
                        &id);
}

CgId
cg_jfr_find_type (const CgJfrChunk *self, const char *name)
{
  for (CgId type = 0; type < self->types.length; type++)
    if (g_str_equal (self->types.items[type].name, name))
      return type;
  return CG_NONE;
}

static CgJfrEncoding
find_encoding (const char *name)
{
  static const char *const bytes[] = { "boolean", "byte", NULL };
  static const char *const integers[] = { "char", "short", "int", "long", NULL };

  return g_strv_contains (bytes, name)            ? CG_JFR_BYTE
         : g_strv_contains (integers, name)       ? CG_JFR_INTEGER
         : g_str_equal (name, "float")            ? CG_JFR_FLOAT
         : g_str_equal (name, "double")           ? CG_JFR_DOUBLE
         : g_str_equal (name, "java.lang.String") ? CG_JFR_STRING
                                                  : CG_JFR_STRUCTURE;
}

static const char *
take_word (const CgJfrChunk *self, CgVarintReader *body)
{
  const guint64 position = cg_jfr_take_integer (body);

  body->failed |= position >= self->strings->len;
  return body->failed ? "" : self->strings->pdata[position];
}

/* Reads an element up to its children, and returns their number. Only a class has fields, and
 * classes do not nest, so a field belongs to the latest class. */
static gsize
take_element (CgJfrChunk *self, CgVarintReader *body)
{
  const char *kind = take_word (self, body);
  CgJfrField field = { .name = "" };
  guint64 id = 0;

  for (gsize n_attributes = cg_jfr_take_count (body); n_attributes > 0; n_attributes--)
    {
      const char *key = take_word (self, body);
      const char *value = take_word (self, body);

      if (g_str_equal (key, "name"))
        field.name = value;
      else if (g_str_equal (key, "id"))
        id = g_ascii_strtoull (value, NULL, 10);
      else if (g_str_equal (key, "class"))
        field.type_id = g_ascii_strtoull (value, NULL, 10);
      else if (g_str_equal (key, "constantPool"))
        field.is_pooled = g_str_equal (value, "true");
      else if (g_str_equal (key, "dimension"))
        field.is_array = !g_str_equal (value, "0");
    }
  if (g_str_equal (kind, "class"))
    {
      if (cg_jfr_find_type_by_id (self, id) == CG_NONE)
        cg_index_insert (&self->type_index, cg_hash_words (id, 0), (CgId) self->types.length);
      cg_vector_push (&self->types, ((CgJfrType){ field.name, id, find_encoding (field.name),
                                                  (CgId) self->fields.length, 0, FALSE }));
    }
  else if (g_str_equal (kind, "field") && self->types.length > 0)
    {
      cg_vector_push (&self->fields, field);
      cg_vector_last (&self->types).n_fields++;
    }
  return cg_jfr_take_count (body);
}

static gboolean
has_only_integers (const CgJfrChunk *self, const CgJfrType *type)
{
  for (CgId i = 0; i < type->n_fields; i++)
    {
      const CgJfrField *field = &self->fields.items[type->first_field + i];
      const gboolean is_integer =
          field->type != CG_NONE && self->types.items[field->type].encoding == CG_JFR_INTEGER;

      if (field->is_array || !(field->is_pooled || is_integer))
        return FALSE;
    }
  return type->n_fields > 0;
}

void
cg_jfr_clear_metadata (CgJfrChunk *self)
{
  self->metadata = (CgSpan){ NULL, NULL };
  g_clear_pointer (&self->strings, g_ptr_array_unref);
  cg_vector_clear (&self->types);
  cg_vector_clear (&self->fields);
  cg_index_clear (&self->type_index);
}

gboolean
cg_jfr_read_metadata (CgJfrChunk *self, CgVarintReader body)
{
  CgSpan bytes;

  for (int skipped = 0; skipped < 3; skipped++)
    cg_jfr_take_integer (&body);
  bytes = (CgSpan){ (const char *) body.next, (const char *) body.end };
  if (self->metadata.start != NULL && cg_span_equal (bytes, self->metadata))
    return TRUE;

  cg_jfr_clear_metadata (self);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  for (gsize n_strings = cg_jfr_take_count (&body); n_strings > 0 && !body.failed; n_strings--)
    {
      GString *text = g_string_new (NULL);
      guint64 key;

      cg_jfr_take_string (&body, text, &key);
      g_ptr_array_add (self->strings, g_string_free (text, FALSE));
    }

  /* The tree is written parents first, so a count of the elements still to come walks it. */
  for (gsize n_pending = 1; n_pending > 0 && !body.failed; n_pending--)
    n_pending += take_element (self, &body);
  for (gsize i = 0; i < self->fields.length; i++)
    self->fields.items[i].type = cg_jfr_find_type_by_id (self, self->fields.items[i].type_id);
  for (gsize i = 0; i < self->types.length; i++)
    self->types.items[i].is_integers = has_only_integers (self, &self->types.items[i]);
  self->string_type = cg_jfr_find_type (self, "java.lang.String");
  if (!body.failed)
    self->metadata = bytes;
  return !body.failed;
}
