/* Compressed names, Callgrind's suffixes, and which function a name means for each writer. */
#include "formats/callgrind/cg-callgrind-private.h"

#include "base/cg-limits.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

#define MAX_SMALL_ID ((guint64) 1 << 22)
#define PREFETCHED_NAMES 8

void
cg_name_table_clear (CgNameTable *table)
{
  cg_vector_clear (&table->small);
  g_clear_pointer (&table->large, g_hash_table_unref);
}

static CgCompressedName *
get_entry (CgNameTable *table, guint64 id)
{
  static const CgCompressedName undefined = { .string = CG_NONE, .file = CG_NONE };
  CgCompressedName *entry;

  if (id < MAX_SMALL_ID)
    {
      const gsize old_length = table->small.length;

      while (table->small.length <= id)
        cg_vector_push (&table->small, undefined);
      cg_memory_keep_ahead (table->small.items, old_length * sizeof undefined,
                            table->small.length * sizeof undefined,
                            table->small.capacity * sizeof undefined);
      return &table->small.items[id];
    }

  if (table->large == NULL)
    table->large = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  entry = g_hash_table_lookup (table->large, &id);
  if (entry == NULL)
    g_hash_table_insert (table->large, g_memdup2 (&id, sizeof id),
                         entry = g_memdup2 (&undefined, sizeof undefined));
  return entry;
}

static CgId
intern_hashed (CgCallgrindReader *reader, const char *start, const char *end, guint32 hash)
{
  const gsize length = (gsize) (end - start);
  g_autoptr (GString) escaped = NULL;

  if (length == 3 && memcmp (start, "???", 3) == 0)
    return CG_EMPTY_STRING;
  if (G_LIKELY (memchr (start, '\0', length) == NULL))
    return cg_symbols_intern_hashed (reader->symbols, start, length, hash);

  /* The names of PHP's anonymous classes hold a NUL. */
  escaped = g_string_sized_new (length + 1);
  for (const char *p = start; p < end; p++)
    g_string_append_len (escaped, *p != '\0' ? p : "\\0", *p != '\0' ? 1 : 2);
  return cg_symbols_intern (reader->symbols, escaped->str, escaped->len);
}

static CgId
intern (CgCallgrindReader *reader, const char *start, const char *end)
{
  return intern_hashed (reader, start, end, cg_hash_bytes (start, (gsize) (end - start)));
}

/* With --compress-mangled=yes, a name is made of ids: "(1210)'2'(1112)". */
static CgId
intern_mangled (CgCallgrindReader *reader, CgNameTable *table, const char *start, const char *end)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (const char *p = start; p < end && name->len < CG_MAX_LINE_BYTES && reader->error == NULL;)
    {
      guint64 id;
      const char *after = p == start || p[-1] == '\'' ? cg_scan_name_id (p, &id) : NULL;
      const CgId piece = after != NULL ? get_entry (table, id)->string : CG_NONE;

      if (piece == CG_NONE)
        g_string_append_c (name, *p++);
      else
        {
          g_string_append (name, cg_symbols_get_string (reader->symbols, piece));
          p = after;
        }
    }
  if (reader->error == NULL && cg_limit_check (CG_LIMIT_TOKEN_BYTES, name->len + 1, &reader->error))
    cg_builder_check_limits (reader->builder, &reader->error);
  return intern (reader, name->str, name->str + name->len);
}

CgId
cg_callgrind_read_any_name (CgCallgrindReader *reader, CgNameTable *table, const CgToken *name)
{
  const char *const start = name->span.start, *const end = name->span.end, *const text = name->text;
  guint64 piece;
  CgCompressedName *entry;
  CgId string;

  if (!name->has_id)
    return intern_hashed (reader, text, end, name->hash);
  if (text == NULL)
    {
      entry = get_entry (table, name->id);
      if (entry->string != CG_NONE)
        return entry->string;
      /* The id itself at least keeps unknown functions apart. */
      cg_builder_warn (reader->builder, cg_callgrind_catch_up (reader),
                       _ ("The name %.*s was never defined"), (int) (end - start), start);
      return entry->string = intern (reader, start, end);
    }

  if (reader->writer == CG_WRITER_CALLGRIND && table == &reader->function_names
      && cg_scan_name_id (text, &piece) != NULL)
    string = intern_mangled (reader, table, text, end);
  else
    string = intern_hashed (reader, text, end, name->hash);

  entry = get_entry (table, name->id);
  if (entry->string != CG_NONE && entry->string != string)
    {
      g_clear_pointer (&reader->repeats, g_free);
      if (entry->header_number == reader->header.number)
        cg_builder_warn (reader->builder, cg_callgrind_catch_up (reader),
                         _ ("The name %.*s is defined again with another text"),
                         (int) (cg_trim_end (start, text) - start), start);
    }
  *entry = (CgCompressedName){ string, reader->header.number, .file = CG_NONE };
  return string;
}

/* Returns the apostrophe that starts Callgrind's suffixes, or NULL. Those inside brackets that
 * follow punctuation are Rust lifetimes, as in "Iter<'a>". */
static const char *
find_suffix (const char *name)
{
  const char *p = *name != '\0' ? strchr (name + 1, '\'') : NULL;

  for (; p != NULL && p[1] != '\0'; p = strchr (p + 1, '\''))
    {
      gssize depth = 0;

      if (cg_is_digit (p[1]) || strchr ("<&( ,", p[-1]) == NULL)
        return p;
      for (const char *q = p - MIN (p - name, 4096); q < p; q++)
        depth +=
            (*q == '<' || *q == '(') - ((*q == '>' && (q == name || q[-1] != '-')) || *q == ')');
      if (depth <= 0)
        return p;
    }
  return NULL;
}

void
cg_callgrind_note_spellings (CgCallgrindReader *reader)
{
  CgSymbols *symbols = reader->symbols;
  g_autoptr (GString) base_name = g_string_new (NULL);

  for (CgId function = reader->n_known_functions;
       reader->writer == CG_WRITER_CALLGRIND && function < cg_symbols_count_functions (symbols);
       function++)
    {
      const CgSymbol symbol = symbols->functions.items[function];
      const char *name = cg_symbols_get_name (symbols, function);
      const char *suffix = find_suffix (name);
      gsize n_digits;
      gboolean nested;
      CgId canonical;

      if (function + PREFETCHED_NAMES < cg_symbols_count_functions (symbols))
        __builtin_prefetch (cg_symbols_get_name (symbols, function + PREFETCHED_NAMES));
      if (suffix == NULL)
        continue;
      n_digits = strspn (suffix + 1, G_CSET_DIGITS);
      nested = n_digits > 0 && (suffix[1 + n_digits] == '\0' || suffix[1 + n_digits] == '\'');
      g_string_append_len (g_string_truncate (base_name, 0), name, suffix - name);
      canonical = cg_symbols_add_function (
          symbols, cg_symbols_intern (symbols, base_name->str, base_name->len), symbol.file,
          symbol.object);
      cg_symbols_set_canonical (symbols, function, canonical, nested);
    }
  reader->n_known_functions = cg_symbols_count_functions (symbols);
}

static inline CgId
add_function (CgCallgrindReader *reader, CgId name, CgId file, CgId object)
{
  CgNameTable *table = &reader->function_names;
  CgCompressedName *entry = reader->last_function_id < table->small.length
                                ? &table->small.items[reader->last_function_id]
                                : NULL;

  if (entry == NULL || entry->string != name || G_UNLIKELY (reader->writer == CG_WRITER_PPROF))
    return cg_symbols_add_function (reader->symbols, name, file, object);
  if (entry->file != file || entry->object != object)
    *entry = (CgCompressedName){ name, entry->header_number,
                                 cg_symbols_add_function (reader->symbols, name, file, object),
                                 file, object };
  return entry->function;
}

/* The first function of that name, if it is in that file. */
static CgId
find_in_any_object (const CgSymbols *symbols, CgId name, CgId file)
{
  const CgId first = symbols->function_of_name.items[name];

  return first != CG_NONE && symbols->functions.items[first].file == file ? first : CG_NONE;
}

CgId
cg_callgrind_resolve_function (CgCallgrindReader *reader)
{
  CgSymbol *symbol = &reader->next_function;

  if (G_UNLIKELY (symbol->name == CG_NONE))
    {
      cg_builder_warn (reader->builder, cg_callgrind_catch_up (reader),
                       _ ("These costs come before any “fn=” line, and go to an unknown function"));
      *symbol = (CgSymbol){ CG_EMPTY_STRING, reader->home_file, reader->object, CG_NONE };
    }
  if (G_UNLIKELY (reader->writer == CG_WRITER_PPROF))
    {
      const CgId guessed = find_in_any_object (reader->symbols, symbol->name, symbol->file);

      if (guessed != CG_NONE
          && g_hash_table_remove (reader->guessed_objects, GUINT_TO_POINTER (guessed)))
        reader->symbols->functions.items[guessed].object = symbol->object;
    }
  return add_function (reader, symbol->name, symbol->file, symbol->object);
}

/* pprof never says which object a callee is in; the callee's own block does. */
static CgId
resolve_pprof_callee (CgCallgrindReader *reader, CgId file)
{
  CgId callee = find_in_any_object (reader->symbols, reader->callee_name, file);

  if (callee == CG_NONE)
    {
      callee = cg_symbols_add_function (reader->symbols, reader->callee_name, file, reader->object);
      g_hash_table_add (reader->guessed_objects, GUINT_TO_POINTER (callee));
    }
  return callee;
}

CgId
cg_callgrind_resolve_callee (CgCallgrindReader *reader)
{
  const CgId name = reader->callee_name;
  const CgId file = reader->callee_file != CG_NONE ? reader->callee_file : reader->file;

  /* Xdebug 2.0 never says which file a callee is in, but has always written its block already. */
  if (reader->callee_file == CG_NONE && reader->writer == CG_WRITER_XDEBUG
      && reader->symbols->function_of_name.items[name] != CG_NONE)
    return reader->symbols->function_of_name.items[name];
  if (G_UNLIKELY (reader->writer == CG_WRITER_PPROF) && reader->callee_object == CG_NONE)
    return resolve_pprof_callee (reader, file);
  return add_function (reader, name, file,
                       reader->callee_object != CG_NONE ? reader->callee_object : reader->object);
}
