#include "model/cg-symbols.h"

#include "base/cg-memory.h"

#include <string.h>

typedef struct
{
  const char *text;
  gsize length;
} StringKey;

CgSymbols *
cg_symbols_new (void)
{
  CgSymbols *self = g_atomic_rc_box_new0 (CgSymbols);

  cg_vector_push (&self->starts, 0);
  cg_symbols_intern (self, "", 0);
  return self;
}

#define copy_vector(vector)                                                                        \
  ((vector)->capacity = (vector)->length,                                                          \
   (vector)->items = g_memdup2 ((vector)->items, (vector)->length * sizeof *(vector)->items))

CgSymbols *
cg_symbols_copy (const CgSymbols *self)
{
  CgSymbols *copy = (g_atomic_rc_box_dup) (sizeof *self, self);

  copy_vector (&copy->text);
  copy_vector (&copy->starts);
  copy_vector (&copy->function_of_name);
  copy_vector (&copy->functions);
  copy_vector (&copy->nested);
  copy_vector (&copy->definitions);
  copy_vector (&copy->builds);
  copy->string_index.slots =
      g_memdup2 (self->string_index.slots, (self->string_index.mask + 1) * sizeof (CgIndexSlot));
  copy->namesake_index.slots = g_memdup2 (self->namesake_index.slots,
                                          (self->namesake_index.mask + 1) * sizeof (CgIndexSlot));
  return copy;
}

CgSymbols *
cg_symbols_ref (CgSymbols *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_symbols (gpointer data)
{
  CgSymbols *self = data;

  cg_vector_clear (&self->text);
  cg_vector_clear (&self->starts);
  cg_vector_clear (&self->function_of_name);
  cg_vector_clear (&self->functions);
  cg_vector_clear (&self->nested);
  cg_vector_clear (&self->definitions);
  cg_vector_clear (&self->builds);
  cg_index_clear (&self->string_index);
  cg_index_clear (&self->namesake_index);
}

void
cg_symbols_unref (CgSymbols *self)
{
  g_atomic_rc_box_release_full (self, clear_symbols);
}

static gboolean
match_string (gconstpointer table, CgId row, gconstpointer data)
{
  const StringKey *key = data;

  return cg_symbols_get_length (table, row) == key->length
         && memcmp (cg_symbols_get_string (table, row), key->text, key->length) == 0;
}

CgId
cg_symbols_find_string (const CgSymbols *self, const char *text)
{
  const StringKey key = { text, strlen (text) };

  return cg_index_find (&self->string_index, cg_hash_bytes (text, key.length), match_string, self,
                        &key);
}

CgId
cg_symbols_intern (CgSymbols *self, const char *text, gsize length)
{
  return cg_symbols_intern_hashed (self, text, length, cg_hash_bytes (text, length));
}

CgId
cg_symbols_intern_hashed (CgSymbols *self, const char *text, gsize length, guint32 hash)
{
  const StringKey key = { text, length };
  CgId string = cg_index_find (&self->string_index, hash, match_string, self, &key);
  char *copy;

  if (string != CG_NONE)
    return string;

  string = cg_symbols_count_strings (self);
  copy = cg_vector_extend (&self->text, length + 1);
  cg_memory_keep_ahead (self->text.items, self->starts.items[string], self->text.length,
                        self->text.capacity);
  memcpy (copy, text, length);
  copy[length] = '\0';
  cg_vector_push (&self->starts, (guint32) self->text.length);
  cg_vector_push (&self->function_of_name, CG_NONE);
  cg_index_insert (&self->string_index, hash, string);
  return string;
}

static gboolean
match_function (gconstpointer table, CgId row, gconstpointer data)
{
  const CgSymbol *symbol = &((const CgSymbols *) table)->functions.items[row];
  const CgSymbol *key = data;

  return symbol->name == key->name && symbol->file == key->file && symbol->object == key->object;
}

static guint32
hash_function (const CgSymbol *symbol)
{
  return cg_hash_words (cg_id_pair (symbol->name, symbol->file), symbol->object);
}

CgId
cg_symbols_find_function (const CgSymbols *self, CgId name, CgId file, CgId object)
{
  const CgSymbol key = { name, file, object, CG_NONE };
  const CgId first = name != CG_NONE ? self->function_of_name.items[name] : CG_NONE;

  /* Most names belong to one function, so only its later namesakes are hashed. */
  if (first == CG_NONE || match_function (self, first, &key))
    return first;
  return cg_index_find (&self->namesake_index, hash_function (&key), match_function, self, &key);
}

CgId
cg_symbols_add_function (CgSymbols *self, CgId name, CgId file, CgId object)
{
  const CgId known = cg_symbols_find_function (self, name, file, object);
  const CgId function = cg_symbols_count_functions (self);
  const CgSymbol symbol = { name, file, object, function };

  if (known != CG_NONE)
    return known;

  cg_vector_push (&self->functions, symbol);
  cg_vector_push (&self->nested, FALSE);
  if (self->function_of_name.items[name] == CG_NONE)
    self->function_of_name.items[name] = function;
  else
    cg_index_insert (&self->namesake_index, hash_function (&symbol), function);
  return function;
}

void
cg_symbols_set_canonical (CgSymbols *self, CgId function, CgId canonical, gboolean nested)
{
  self->functions.items[function].canonical = canonical;
  self->nested.items[function] = nested != FALSE;
  self->has_spellings = TRUE;
  self->has_nested |= nested;
}

void
cg_symbols_set_definition (CgSymbols *self, CgId function, guint32 line, guint32 column)
{
  while (self->definitions.length <= function)
    cg_vector_push (&self->definitions, 0);
  self->definitions.items[function] = cg_id_pair (line, column);
}

char *
cg_name_with_definition (const char *name, guint32 line, guint32 column)
{
  return column > 0 ? g_strdup_printf ("%s (line:%u:%u)", name, line, column)
                    : g_strdup_printf ("%s (line:%u)", name, line);
}

/* Returns where the build of @object is, or would go. */
static gsize
locate_build (const CgSymbols *self, CgId object)
{
  gsize low = 0, high = self->builds.length;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (self->builds.items[middle].object < object)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
cg_symbols_add_build (CgSymbols *self, CgBuild build)
{
  const gsize row = locate_build (self, build.object);

  if (row == self->builds.length || self->builds.items[row].object != build.object)
    {
      cg_vector_push (&self->builds, build);
      memmove (self->builds.items + row + 1, self->builds.items + row,
               (self->builds.length - 1 - row) * sizeof build);
      self->builds.items[row] = build;
    }
  else if (self->builds.items[row].build_id != build.build_id)
    self->builds.items[row].build_id =
        cg_symbols_intern (self, CG_SEVERAL_BUILDS, strlen (CG_SEVERAL_BUILDS));
}

const char *
cg_symbols_get_build_id (const CgSymbols *self, CgId object)
{
  const gsize row = locate_build (self, object);

  return row < self->builds.length && self->builds.items[row].object == object
             ? cg_symbols_get_string (self, self->builds.items[row].build_id)
             : NULL;
}

int
cg_symbols_compare (const CgSymbols *self, CgId a, CgId b)
{
  int order = strcmp (cg_symbols_get_name (self, a), cg_symbols_get_name (self, b));

  if (order == 0)
    order = strcmp (cg_symbols_get_file (self, a), cg_symbols_get_file (self, b));
  if (order == 0)
    order = strcmp (cg_symbols_get_object (self, a), cg_symbols_get_object (self, b));
  return order;
}
