#include "code/cg-debug-info.h"

#include "code/cg-debug-names.h"
#include "model/cg-demangle.h"

#include <dwarf.h>
#include <string.h>

typedef struct
{
  const char *name; /* NULL if it has none */
  const char *file;
  gboolean is_qualified;
} Function;

struct _CgDebugInfo
{
  const CgSymbolTable *symbols;
  GStringChunk *strings;
  CgDebugUnits *units;
  CgDebugNames *names;
  GHashTable *functions; /* from an entry to its Function */
  GHashTable *paths;     /* from a string of libdw to its whole path */
  GHashTable *aliases;   /* from a name to the best one for its address; NULL until it is needed */
};

CgDebugInfo *
cg_debug_info_new (Dwarf *dwarf, const CgSymbolTable *symbols, GStringChunk *strings)
{
  CgDebugInfo *self = g_new0 (CgDebugInfo, 1);

  self->symbols = symbols;
  self->strings = strings;
  self->units = cg_debug_units_new (dwarf);
  self->names = cg_debug_names_new (self->units);
  self->functions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->paths = g_hash_table_new (NULL, NULL);
  return self;
}

void
cg_debug_info_free (CgDebugInfo *self)
{
  cg_debug_names_free (self->names);
  cg_debug_units_free (self->units);
  g_hash_table_unref (self->functions);
  g_hash_table_unref (self->paths);
  g_clear_pointer (&self->aliases, g_hash_table_unref);
  g_free (self);
}

/* Units reach one header by different paths, and it is still one file. */
static char *
dup_whole_path (const char *folder, const char *name)
{
  const gboolean is_whole = g_path_is_absolute (name) || folder == NULL
                            || (g_str_has_prefix (name, folder) && name[strlen (folder)] == '/');
  g_autofree char *path = is_whole ? g_strdup (name) : g_build_filename (folder, name, NULL);
  g_autofree char *canonical = g_canonicalize_filename (path, "/");

  if (g_str_has_prefix (path, "../"))
    return g_steal_pointer (&path);
  return g_strdup (canonical + !g_path_is_absolute (path));
}

static const char *
get_path (CgDebugInfo *self, Dwarf_Die *unit, const char *name)
{
  char *path = name != NULL ? g_hash_table_lookup (self->paths, name) : NULL;

  if (name == NULL)
    return "";
  if (path == NULL)
    {
      Dwarf_Attribute folder;
      g_autofree char *whole = dup_whole_path (
          dwarf_formstring (dwarf_attr_integrate (unit, DW_AT_comp_dir, &folder)), name);

      path = g_string_chunk_insert_const (self->strings, whole);
      g_hash_table_insert (self->paths, (gpointer) name, path);
    }
  return path;
}

/* dwarf_decl_file() of elfutils 0.188 refuses file 0, which DWARF 5 uses. */
static const char *
get_file (CgDebugInfo *self, Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Files *files;
  Dwarf_Half version;
  Dwarf_Word file;
  Dwarf_Die unit;

  if (dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &file) != 0
      || dwarf_cu_die (attribute.cu, &unit, &version, NULL, NULL, NULL, NULL, NULL) == NULL
      || (file == 0 && version < 5) || dwarf_getsrcfiles (&unit, &files, NULL) != 0)
    return "";
  return get_path (self, &unit, dwarf_filesrc (files, file, NULL, NULL));
}

static guint32
get_number (Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word number;

  return dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &number) == 0
             ? (guint32) number
             : 0;
}

/* The C library defines malloc() under another name, and exports an alias. */
static const char *
find_best_alias (CgDebugInfo *self, const char *name)
{
  const CgCodeSymbol *symbols = self->symbols->items;

  if (self->aliases == NULL)
    {
      self->aliases = g_hash_table_new (g_str_hash, g_str_equal);
      for (gsize i = self->symbols->length, best = i - 1; i-- > 0;)
        if (symbols[i].start != symbols[best].start)
          best = i;
        else if (i != best && !cg_name_is_mangled (symbols[best].name))
          g_hash_table_insert (self->aliases, (gpointer) symbols[i].name,
                               (gpointer) symbols[best].name);
    }
  return g_hash_table_lookup (self->aliases, name);
}

/* GCC gives no file to what it makes up itself, such as the function of a lambda. */
static const char *
find_declaring_file (CgDebugInfo *self, Dwarf_Die *function)
{
  const char *file = get_file (self, function, DW_AT_decl_file);
  Dwarf_Die declaration = cg_debug_find_declaration (function);

  for (CgScope *scope = *file == '\0' ? cg_debug_units_find_scope (self->units, &declaration)
                                      : NULL;
       scope != NULL && scope->tag != DW_TAG_namespace && *file == '\0';
       scope = cg_scope_get_parent (scope))
    file = get_file (self, &scope->die, DW_AT_decl_file);
  return file;
}

static const Function *
get_function (CgDebugInfo *self, CgScope *scope)
{
  Dwarf_Attribute attribute;
  Dwarf_Die die = scope->die;
  g_autofree char *name = NULL;
  const char *alias;
  Function *function;

  if (scope->tag == DW_TAG_inlined_subroutine)
    dwarf_formref_die (dwarf_attr (&scope->die, DW_AT_abstract_origin, &attribute), &die);
  function = g_hash_table_lookup (self->functions, die.addr);
  if (function != NULL)
    return function;
  function = g_new0 (Function, 1);
  name = cg_debug_names_dup (self->names, &die);
  alias = name != NULL ? find_best_alias (self, name) : NULL;
  if (name != NULL)
    function->name = g_string_chunk_insert_const (self->strings, alias != NULL ? alias : name);
  function->file = find_declaring_file (self, &die);
  function->is_qualified =
      cg_debug_get_linkage_name (&die) != NULL || g_strcmp0 (name, dwarf_diename (&die)) != 0;
  g_hash_table_insert (self->functions, die.addr, function);
  return function;
}

static const char *
find_line_in (CgDebugInfo *self, Dwarf_Die *unit, guint64 address, guint32 *line)
{
  Dwarf_Line *entry = dwarf_getsrc_die (unit, address);
  int number = 0;

  dwarf_lineno (entry, &number);
  *line = (guint32) MAX (number, 0);
  return get_path (self, unit, dwarf_linesrc (entry, NULL, NULL));
}

const char *
cg_debug_info_find_line (CgDebugInfo *self, guint64 address, guint32 *line)
{
  Dwarf_Die unit;

  *line = 0;
  return cg_debug_units_find_unit (self->units, address, &unit)
             ? find_line_in (self, &unit, address, line)
             : "";
}

/* GCC splits a function in two, and describes putting it together again as a call from the place of
 * its own declaration. */
static gboolean
is_rejoined (CgDebugInfo *self, CgScope *call, CgScope *caller)
{
  return get_number (&call->die, DW_AT_call_line) == get_number (&call->die, DW_AT_decl_line)
         && get_number (&call->die, DW_AT_call_column) == get_number (&call->die, DW_AT_decl_column)
         && get_function (self, call)->name == get_function (self, caller)->name;
}

void
cg_debug_info_list_frames (CgDebugInfo *self, guint64 address, CgCodeFrames *frames)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find (self->symbols, address);
  const gsize first = frames->length;
  CgCodeFrame frame = { 0 };
  CgScope *scope;
  Dwarf_Die unit;

  if (!cg_debug_units_find_unit (self->units, address, &unit))
    return;
  frame.file = find_line_in (self, &unit, address, &frame.line);
  for (scope = cg_debug_units_find_code (self->units, &unit, address); scope != NULL;)
    {
      CgScope *caller =
          scope->tag == DW_TAG_inlined_subroutine ? cg_scope_get_parent (scope) : NULL;
      const Function *function = get_function (self, scope);

      frame.function = function->name;
      frame.function_file = function->file;
      if (caller == NULL && !function->is_qualified && symbol != NULL
          && cg_name_is_mangled (symbol->name))
        frame.function = NULL;
      if (caller == NULL || (function->name != NULL && !is_rejoined (self, scope, caller)))
        {
          cg_vector_push (frames, frame);
          frame.file = get_file (self, &scope->die, DW_AT_call_file);
          frame.line = get_number (&scope->die, DW_AT_call_line);
        }
      scope = caller;
    }
  for (gsize low = first, high = frames->length; low + 1 < high; low++, high--)
    {
      frame = frames->items[low];
      frames->items[low] = frames->items[high - 1];
      frames->items[high - 1] = frame;
    }
}
