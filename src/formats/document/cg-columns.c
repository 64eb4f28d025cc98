#include "formats/document/cg-columns.h"

#include "formats/document/cg-json-reading.h"
#include "model/cg-block-writer.h"

#include <glib/gi18n.h>

/* So many take less room than the name and the headers of a member. */
#define MAX_INLINE_VALUES 8
#define NUMBERS_SUFFIX ".f64"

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

  if (n_values <= MAX_INLINE_VALUES)
    {
      JsonArray *array = json_array_new ();

      for (gsize i = 0; i < n_values; i++)
        json_array_add_int_element (array, get_field ((const char *) first + i * stride, size));
      json_object_set_array_member (table, key, array);
      return;
    }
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

void
cg_column_write_narrow (JsonObject *table, const char *key, GHashTable *members, const char *prefix,
                        const CgNarrowVector *values)
{
  g_autofree CgCost *costs = cg_narrow_unpack (values);

  cg_column_write (table, key, members, prefix, costs, sizeof *costs, sizeof *costs,
                   cg_narrow_count (values));
}

void
cg_column_write_numbers (JsonObject *table, const char *key, GHashTable *members,
                         const char *prefix, const double *numbers, gsize n_values)
{
  char *name = g_strconcat (prefix, key, NUMBERS_SUFFIX, NULL);
  guint64 *words = g_memdup2 (numbers, n_values * sizeof *numbers);

  for (gsize i = 0; i < n_values; i++)
    words[i] = GUINT64_TO_LE (words[i]);
  json_object_set_string_member (table, key, name);
  g_hash_table_insert (members, name, g_bytes_new_take (words, n_values * sizeof *words));
}

void
cg_column_write_bytes (JsonObject *table, const char *key, GHashTable *members, const char *prefix,
                       gconstpointer bytes, gsize length)
{
  char *name = g_strconcat (prefix, key, ".bin", NULL);

  json_object_set_string_member (table, key, name);
  g_hash_table_insert (members, name, g_bytes_new_static (bytes, length));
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

/* A column as the document has it. With neither an array nor bytes, it is all 0. */
typedef struct
{
  gsize n_values;
  JsonArray *array;
  const guint8 *bytes;
  gsize value_size;
} Column;

static void
open_member (CgColumnSource *source, const char *key, JsonNode *node, Column *column)
{
  static const char *const suffixes[] = { ".i8", ".i16", ".i32", ".i64" };
  GBytes *member = cg_column_source_get_member (source, node, key);

  if (member == NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (json_node_get_string (node), suffixes[i]))
      column->value_size = (gsize) 1 << i;
  if (column->value_size == 0 || g_bytes_get_size (member) % column->value_size != 0)
    cg_fault (&source->fault, _ ("The member “%s” is not a column of integers"),
              json_node_get_string (node));
  else
    {
      column->bytes = g_bytes_get_data (member, NULL);
      column->n_values = g_bytes_get_size (member) / column->value_size;
    }
}

/* After a fault, the column is empty. */
static Column
open_column (CgTableReader *self, const char *key, gsize width)
{
  JsonNode *node = cg_json_get (self->object, key);
  Column column = { .n_values = self->n_rows * width };

  if (cg_json_holds (node, JSON_TYPE_ARRAY))
    {
      column.array = json_node_get_array (node);
      column.n_values = cg_json_count (column.array);
    }
  else if (node != NULL)
    open_member (self->source, key, node, &column);
  else if (!self->has_n_rows)
    cg_fault (&self->source->fault, _ ("“%s” has no column “%s”"), self->name, key);
  if (self->source->fault != NULL || !accept_length (self, key, column.n_values, width))
    column.n_values = 0;
  return column;
}

/* Returns CG_COST_UNKNOWN for a bad value. */
static inline CgCost
get_value (const Column *column, gsize i)
{
  gint16 half;
  gint32 word;
  gint64 whole;

  switch (column->value_size)
    {
    case 1:
      return (column->bytes[i] ^ 0x80) - 0x80;
    case sizeof half:
      memcpy (&half, column->bytes + i * sizeof half, sizeof half);
      return GINT16_FROM_LE (half);
    case sizeof word:
      memcpy (&word, column->bytes + i * sizeof word, sizeof word);
      return GINT32_FROM_LE (word);
    case sizeof whole:
      memcpy (&whole, column->bytes + i * sizeof whole, sizeof whole);
      return GINT64_FROM_LE (whole);
    default:
      if (column->array == NULL)
        return 0;
      return cg_json_to_integer (json_array_get_element (column->array, (guint) i), &whole)
                 ? whole
                 : CG_COST_UNKNOWN;
    }
}

static inline CgCost
get_known_value (CgTableReader *self, const char *key, const Column *column, gsize i)
{
  const CgCost value = get_value (column, i);

  if (value == CG_COST_UNKNOWN)
    fault_value (self, key, i);
  return value;
}

void
cg_table_read_values (CgTableReader *self, const char *key, gsize width, CgCostVector *values)
{
  const Column column = open_column (self, key, width);
  CgCost *items = cg_vector_extend (values, column.n_values);

  for (gsize i = 0; i < column.n_values; i++)
    items[i] = get_known_value (self, key, &column, i);
}

void
cg_table_read_narrow (CgTableReader *self, const char *key, gsize width, CgNarrowVector *values)
{
  const Column column = open_column (self, key, width);

  cg_vector_reserve (&values->cells, column.n_values);
  for (gsize i = 0; i < column.n_values; i++)
    cg_narrow_push (values, get_known_value (self, key, &column, i));
}

void
cg_table_read_addresses (CgTableReader *self, const char *key, CgCostVector *addresses)
{
  const Column column =
      cg_table_reader_has (self, key) ? open_column (self, key, 1) : (Column){ 0 };

  for (gsize i = 0; i < column.n_values; i++)
    {
      cg_vector_push (addresses, get_value (&column, i));
      if (column.array != NULL
          && !cg_json_to_integer (json_array_get_element (column.array, (guint) i),
                                  &addresses->items[i]))
        fault_value (self, key, i);
    }
}

void
cg_table_read_ids (CgTableReader *self, const char *key, int min, guint64 limit, CgIdVector *ids)
{
  const Column column = open_column (self, key, 1);
  CgId *items = cg_vector_extend (ids, column.n_values);

  g_assert (items == ids->items);
  for (gsize i = 0; i < column.n_values; i++)
    {
      const CgCost value = get_value (&column, i);

      if (value < min || value >= (gint64) limit)
        fault_value (self, key, i);
      items[i] = (CgId) value;
    }
}

void
cg_table_read_numbers (CgTableReader *self, const char *key, double *numbers)
{
  JsonNode *node = cg_json_get (self->object, key);
  JsonArray *array = cg_json_holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;
  GBytes *member = array == NULL ? cg_column_source_get_member (self->source, node, key) : NULL;
  gsize size = 0;
  const guint8 *bytes = member != NULL ? g_bytes_get_data (member, &size) : NULL;

  if (member != NULL
      && (size % sizeof *numbers != 0
          || !g_str_has_suffix (json_node_get_string (node), NUMBERS_SUFFIX)))
    fault_value (self, key, 0);
  if (!accept_length (self, key, cg_json_count (array) + size / sizeof *numbers, 1))
    return;
  for (guint i = 0; i < self->n_rows; i++)
    {
      JsonNode *element = array != NULL ? json_array_get_element (array, i) : NULL;
      guint64 word;

      if (bytes != NULL)
        {
          memcpy (&word, bytes + i * sizeof word, sizeof word);
          word = GUINT64_FROM_LE (word);
          memcpy (&numbers[i], &word, sizeof word);
        }
      else if (cg_json_holds (element, G_TYPE_INT64) || cg_json_holds (element, G_TYPE_DOUBLE))
        numbers[i] = json_node_get_double (element);
      else
        fault_value (self, key, i);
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
