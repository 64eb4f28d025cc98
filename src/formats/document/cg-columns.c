#include "formats/document/cg-columns.h"

#include "formats/document/cg-json-reading.h"
#include "model/cg-block-writer.h"

#include <glib/gi18n.h>

static inline gint64
get_field (const char *field, gsize size)
{
  if (size == 1)
    return *(const guint8 *) field;
  if (size == sizeof (CgId))
    return *(const CgId *) field == CG_NONE ? -1 : (gint64) * (const CgId *) field;
  return *(const gint64 *) field;
}

void
cg_column_write (JsonObject *table, const char *key, GHashTable *members, const char *prefix,
                 gconstpointer first, gsize size, gsize stride, gsize n_values)
{
  guint64 bits = 0;
  gsize width = 1;
  guint8 *bytes;
  char *name;

  for (gsize i = 0; i < n_values; i++)
    {
      const gint64 value = get_field ((const char *) first + i * stride, size);

      bits |= (guint64) (value < 0 ? ~value : value);
    }
  while (width < sizeof (gint64) && bits >> (8 * width - 1) != 0)
    width *= 2;
  bytes = g_malloc_n (n_values, width);
  for (gsize i = 0; i < n_values; i++)
    {
      const gint64 value = GINT64_TO_LE (get_field ((const char *) first + i * stride, size));

      memcpy (bytes + i * width, &value, width);
    }
  name = g_strdup_printf ("%s%s.i%u", prefix, key, (guint) width * 8);
  json_object_set_string_member (table, key, name);
  g_hash_table_insert (members, name, g_bytes_new_take (bytes, n_values * width));
}

GBytes *
cg_column_source_get_member (CgColumnSource *self, JsonNode *node, const char *key)
{
  const char *name = cg_json_holds (node, G_TYPE_STRING) ? json_node_get_string (node) : NULL;
  GBytes *member = name != NULL ? g_hash_table_lookup (self->members, name) : NULL;

  if (name == NULL)
    cg_fault (&self->fault, _ ("“%s” has a value of the wrong kind or size"), key);
  else if (member == NULL)
    cg_fault (&self->fault, _ ("The document has no member “%s”"), name);
  return member;
}

CgTableReader
cg_table_reader_open (CgColumnSource *source, JsonObject *parent, const char *name)
{
  JsonObject *object = cg_json_get_object (parent, name, &source->fault);

  return (CgTableReader){ source, name, object, 0,
                          object == NULL || json_object_get_size (object) == 0 };
}

gboolean
cg_table_reader_has (const CgTableReader *self, const char *key)
{
  return cg_json_get (self->object, key) != NULL;
}

static gboolean
accept_length (CgTableReader *self, const char *key, gsize n_values, gsize width)
{
  CgColumnSource *source = self->source;

  if (!self->has_n_rows)
    self->n_rows = n_values / MAX (width, 1);
  self->has_n_rows = TRUE;
  source->n_values += n_values;
  if (n_values != self->n_rows * width)
    cg_fault (&source->fault, _ ("The column “%s” of “%s” has %zu values where %zu belong"), key,
              self->name, n_values, self->n_rows * width);
  if (source->n_values > CG_MAX_COSTS)
    cg_fault (&source->fault,
              _ ("The profile is past the limit of a billion names or stored costs"));
  return source->fault == NULL;
}

static void
fault_value (CgTableReader *self, const char *key, gsize position)
{
  cg_fault (&self->source->fault, _ ("The column “%s” of “%s” has a bad value at position %zu"),
            key, self->name, position);
}

static void
widen (const guint8 *bytes, gsize size, gsize n_values, CgCost *values)
{
  gint16 half;
  gint32 word;
  gint64 whole;

  for (gsize i = 0; i < n_values; i++, bytes += size)
    if (size == 1)
      values[i] = (*bytes ^ 0x80) - 0x80;
    else if (size == sizeof half)
      values[i] = (memcpy (&half, bytes, sizeof half), GINT16_FROM_LE (half));
    else if (size == sizeof word)
      values[i] = (memcpy (&word, bytes, sizeof word), GINT32_FROM_LE (word));
    else
      values[i] = (memcpy (&whole, bytes, sizeof whole), GINT64_FROM_LE (whole));
}

static void
read_member (CgTableReader *self, const char *key, JsonNode *node, gsize width,
             CgCostVector *values)
{
  static const char *const suffixes[] = { ".i8", ".i16", ".i32", ".i64" };
  GBytes *member = cg_column_source_get_member (self->source, node, key);
  gsize size = 0;
  gsize n_values;

  if (member == NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (json_node_get_string (node), suffixes[i]))
      size = (gsize) 1 << i;
  if (size == 0 || g_bytes_get_size (member) % size != 0)
    {
      cg_fault (&self->source->fault, _ ("The member “%s” is not a column of integers"),
                json_node_get_string (node));
      return;
    }
  n_values = g_bytes_get_size (member) / size;
  if (accept_length (self, key, n_values, width))
    widen (g_bytes_get_data (member, NULL), size, n_values, cg_vector_extend (values, n_values));
  for (gsize i = 0; size == sizeof (CgCost) && i < values->length; i++)
    if (values->items[i] == CG_COST_UNKNOWN)
      fault_value (self, key, i);
}

void
cg_table_read_values (CgTableReader *self, const char *key, gsize width, CgCostVector *values)
{
  JsonNode *node = cg_json_get (self->object, key);
  JsonArray *array = cg_json_holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;
  const gsize n_values = array != NULL ? cg_json_count (array) : self->n_rows * width;

  if (node == NULL && !self->has_n_rows)
    cg_fault (&self->source->fault, _ ("“%s” has no column “%s”"), self->name, key);
  else if (node != NULL && array == NULL)
    read_member (self, key, node, width, values);
  else if (accept_length (self, key, n_values, width))
    {
      memset (cg_vector_extend (values, n_values), 0, n_values * sizeof (CgCost));
      for (guint i = 0; i < cg_json_count (array); i++)
        if (!cg_json_to_integer (json_array_get_element (array, i), &values->items[i]))
          fault_value (self, key, i);
    }
}

void
cg_table_read_ids (CgTableReader *self, const char *key, int min, guint64 limit, CgIdVector *ids)
{
  g_auto (CgCostVector) values = { 0 };

  cg_table_read_values (self, key, 1, &values);
  g_assert (ids->length == 0);
  cg_vector_reserve (ids, values.length);
  for (gsize i = 0; i < values.length; i++)
    {
      if (values.items[i] < min || values.items[i] >= (gint64) limit)
        fault_value (self, key, i);
      ids->items[ids->length++] = (CgId) values.items[i];
    }
}

void
cg_table_read_texts (CgTableReader *self, const char *key, CgIdVector *ids)
{
  CgColumnSource *source = self->source;
  JsonNode *node = cg_json_get (self->object, key);
  JsonArray *array = cg_json_holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;

  if (cg_json_count (array) == 0 || cg_json_holds (json_array_get_element (array, 0), G_TYPE_INT64))
    {
      cg_table_read_ids (self, key, 0, node != NULL ? source->strings.length : 1, ids);
      for (gsize i = 0; node != NULL && source->fault == NULL && i < ids->length; i++)
        ids->items[i] = source->strings.items[ids->items[i]];
    }
  else if (accept_length (self, key, cg_json_count (array), 1))
    for (guint i = 0; i < cg_json_count (array); i++)
      {
        g_autofree char *text =
            cg_json_dup_bytes (json_array_get_element (array, i), key, &source->fault);

        cg_vector_push (ids, cg_symbols_intern (source->symbols, text, strlen (text)));
      }
}
