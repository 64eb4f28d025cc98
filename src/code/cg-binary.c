#include "code/cg-binary.h"

#include "base/cg-error.h"
#include "base/cg-vector.h"

#include <elfutils/libdwfl.h>
#include <glib/gi18n.h>

typedef struct
{
  guint64 start;
  guint64 size;
  const char *name;
  gboolean is_global;
} Symbol;

struct _CgBinary
{
  Dwfl *session;
  Dwfl_Module *module;
  Elf *elf;
  gboolean is_relocatable;
  guint machine;
  char *md5;
  /* By address. libdw's own search reads the whole table for each address. */
  CG_VECTOR (Symbol) symbols;
};

/* Of several names for one address, the global one with the fewest underscores comes last. */
static int
compare_symbols (gconstpointer first, gconstpointer second)
{
  const Symbol *a = first;
  const Symbol *b = second;

  if (a->start != b->start)
    return CG_COMPARE (a->start, b->start);
  return a->is_global != b->is_global ? a->is_global - b->is_global
                                      : CG_COMPARE (strspn (b->name, "_"), strspn (a->name, "_"));
}

static void
read_symbols (CgBinary *self)
{
  const int n_symbols = dwfl_module_getsymtab (self->module);

  for (int i = 1; i < n_symbols; i++)
    {
      GElf_Sym symbol;
      GElf_Addr address;
      const char *name =
          dwfl_module_getsym_info (self->module, i, &symbol, &address, NULL, NULL, NULL);

      if (name != NULL && symbol.st_size > 0
          && (GELF_ST_TYPE (symbol.st_info) == STT_FUNC
              || GELF_ST_TYPE (symbol.st_info) == STT_GNU_IFUNC))
        cg_vector_push (&self->symbols, ((Symbol){ address, symbol.st_size, name,
                                                   GELF_ST_BIND (symbol.st_info) != STB_LOCAL }));
    }
  if (self->symbols.length > 0)
    qsort (self->symbols.items, self->symbols.length, sizeof (Symbol), compare_symbols);
}

CgBinary *
cg_binary_open (const char *path, GError **error)
{
  /* The standard search for debug files may ask a server. */
  static const Dwfl_Callbacks callbacks = { .find_elf = dwfl_build_id_find_elf,
                                            .find_debuginfo = dwfl_build_id_find_debuginfo };
  g_autoptr (CgBinary) self = g_new0 (CgBinary, 1);
  GElf_Ehdr header;
  GElf_Addr bias;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
      return NULL;
    }
  self->session = dwfl_begin (&callbacks);
  self->module = dwfl_report_elf (self->session, "binary", path, -1, 0, true);
  dwfl_report_end (self->session, NULL, NULL);
  self->elf = self->module != NULL ? dwfl_module_getelf (self->module, &bias) : NULL;
  if (self->elf == NULL || gelf_getehdr (self->elf, &header) == NULL)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("it cannot be read as a program (%s)"),
                   dwfl_errmsg (-1));
      return NULL;
    }
  self->is_relocatable = header.e_type != ET_EXEC;
  self->machine = header.e_machine;
  read_symbols (self);
  return g_steal_pointer (&self);
}

void
cg_binary_free (CgBinary *self)
{
  dwfl_end (self->session);
  cg_vector_clear (&self->symbols);
  g_free (self->md5);
  g_free (self);
}

gboolean
cg_binary_is_relocatable (const CgBinary *self)
{
  return self->is_relocatable;
}

const char *
cg_binary_get_md5 (CgBinary *self)
{
  size_t size = 0;
  const char *bytes = self->md5 == NULL ? elf_rawfile (self->elf, &size) : NULL;

  if (self->md5 == NULL)
    self->md5 = g_compute_checksum_for_data (G_CHECKSUM_MD5, (const guchar *) bytes, size);
  return self->md5;
}

static const Symbol *
find_symbol (const CgBinary *self, guint64 address)
{
  gsize low = 0, high = self->symbols.length;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (self->symbols.items[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 && address - self->symbols.items[low - 1].start < self->symbols.items[low - 1].size
             ? &self->symbols.items[low - 1]
             : NULL;
}

static const char *
find_line (const CgBinary *self, guint64 address, int *line)
{
  Dwfl_Line *entry = dwfl_module_getsrc (self->module, address);
  const char *file = entry != NULL ? dwfl_lineinfo (entry, NULL, line, NULL, NULL, NULL) : NULL;

  return file != NULL ? file : "";
}

CgCodeLocation
cg_binary_look_up (CgBinary *self, guint64 address)
{
  const Symbol *symbol = find_symbol (self, address);
  int line = 0;
  const char *file = find_line (self, address, &line);

  return (CgCodeLocation){ symbol != NULL ? symbol->name : "",
                           symbol != NULL ? find_line (self, symbol->start, NULL) : "", file,
                           (guint32) MAX (line, 0) };
}

guint64
cg_binary_find_function (const CgBinary *self, guint64 address, guint64 *size)
{
  const Symbol *symbol = find_symbol (self, address);

  if (symbol == NULL)
    return 0;
  *size = symbol->size;
  return symbol->start;
}

guint
cg_binary_get_machine (const CgBinary *self)
{
  return self->machine;
}

const guint8 *
cg_binary_get_code (const CgBinary *self, guint64 address, gsize *size)
{
  size_t file_size = 0;
  const char *file = elf_rawfile (self->elf, &file_size);
  GElf_Phdr segment;

  for (int i = 0; file != NULL && gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X)
        && address - segment.p_vaddr < segment.p_filesz && segment.p_offset <= file_size
        && segment.p_filesz <= file_size - segment.p_offset)
      {
        *size = segment.p_filesz - (address - segment.p_vaddr);
        return (const guint8 *) file + segment.p_offset + (address - segment.p_vaddr);
      }
  return NULL;
}
