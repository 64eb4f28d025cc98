#include "code/cg-symbol-lists.h"

#include "code/cg-elf-file.h"

#include <glib/gstdio.h>
#include <string.h>

#define MAX_FILE_BYTES ((goffset) 1 << 30)

void
cg_symbol_list_free (CgSymbolList *self)
{
  cg_vector_clear (&self->table);
  g_free (self->text);
  g_free (self);
}

/* Moves *@text past the number and the space after it. FALSE if they are not there. */
static gboolean
take_number (char **text, guint64 *number)
{
  char *start = *text + (g_str_has_prefix (*text, "0x") ? 2 : 0), *p = start;

  for (*number = 0; g_ascii_isxdigit (*p); p++)
    *number = *number << 4 | (guint64) ((*p & 0xf) + (*p > '9' ? 9 : 0));
  *text = p + 1;
  return p > start && *p == ' ';
}

/* "ADDRESS TYPE NAME", of which only code is wanted. A symbol reaches to the next. */
static gboolean
parse_kernel_line (char *line, CgCodeSymbol *symbol)
{
  if (!take_number (&line, &symbol->start) || *line == '\0' || strchr ("tTwW", *line) == NULL
      || line[1] != ' ')
    return FALSE;
  symbol->size = G_MAXUINT64;
  symbol->name = line + 2;
  return *symbol->name != '$';
}

/* "ADDRESS SIZE NAME" */
static gboolean
parse_jit_line (char *line, CgCodeSymbol *symbol)
{
  if (!take_number (&line, &symbol->start) || !take_number (&line, &symbol->size))
    return FALSE;
  symbol->name = line;
  return symbol->size > 0 && *line != '\0';
}

/* Of several names for an address the last counts: a JIT reuses its memory. */
static CgSymbolList *
read_list (const char *path, gboolean (*parse) (char *line, CgCodeSymbol *symbol))
{
  g_autoptr (CgSymbolList) self = g_new0 (CgSymbolList, 1);
  GStatBuf status;

  if (path == NULL || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > MAX_FILE_BYTES || !g_file_get_contents (path, &self->text, NULL, NULL))
    return NULL;
  for (char *line = self->text, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      CgCodeSymbol symbol = { .rank = line - self->text };

      *end = '\0';
      if (parse (line, &symbol) && symbol.start != 0)
        cg_vector_push (&self->table, symbol);
    }
  cg_symbol_table_sort (&self->table);
  return self->table.length > 0 ? g_steal_pointer (&self) : NULL;
}

CgSymbolList *
cg_symbol_list_read_kernel (const char *path)
{
  return read_list (path, parse_kernel_line);
}

CgSymbolList *
cg_symbol_list_read_jit (const char *path)
{
  CgSymbolList *self = read_list (path, parse_jit_line);
  gsize n_kept = 0;

  if (self == NULL)
    return NULL;
  /* A stale symbol inside a later one would hide the rest of it. */
  for (gsize i = 0; i < self->table.length; i++)
    {
      const CgCodeSymbol symbol = self->table.items[i];
      const CgCodeSymbol *last = n_kept > 0 ? &self->table.items[n_kept - 1] : NULL;

      if (last == NULL || symbol.start - last->start >= last->size || symbol.rank > last->rank)
        self->table.items[n_kept++] = symbol;
    }
  self->table.length = n_kept;
  return self;
}

guint64
cg_symbol_list_find_name (const CgSymbolList *self, const char *name)
{
  for (gsize i = 0; i < self->table.length; i++)
    if (g_str_equal (self->table.items[i].name, name))
      return self->table.items[i].start;
  return 0;
}

char *
cg_kernel_dup_build_id (void)
{
  g_autofree char *notes = NULL;
  gsize length = 0;
  Elf32_Nhdr note;

  g_file_get_contents ("/sys/kernel/notes", &notes, &length, NULL);
  for (gsize at = 0; at + sizeof note <= length;)
    {
      const char *name = notes + at + sizeof note;
      gsize content;

      memcpy (&note, notes + at, sizeof note);
      content = at + sizeof note + ((gsize) note.n_namesz + 3) / 4 * 4;
      at = content + ((gsize) note.n_descsz + 3) / 4 * 4;
      if (at <= length && note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof "GNU"
          && memcmp (name, "GNU", sizeof "GNU") == 0)
        return cg_build_id_to_text ((const guint8 *) notes + content, note.n_descsz);
    }
  return NULL;
}
