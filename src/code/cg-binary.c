#include "code/cg-binary.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "code/cg-debug-files.h"
#include "code/cg-debug-info.h"
#include "code/cg-elf-file.h"
#include "code/cg-elf-symbols.h"
#include "code/cg-unwind-table.h"
#include "model/cg-demangle.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#define RUST_HASH_BYTES strlen ("h0123456789abcdefE")

struct _CgBinary
{
  char *path;
  int memory_file; /* behind `path`, or -1 */
  Elf *elf;
  GElf_Ehdr header;
  const guint8 *bytes;
  gsize size;
  CG_VECTOR (GElf_Phdr) segments; /* the executable ones */
  guint64 start;
  gboolean has_code;
  char *build_id;
  char *md5;
  GPtrArray *debug_hints;
  GStringChunk *strings;

  GMutex unwinding;
  Dwarf_CFI *cfi;
  gboolean has_sought_debug_frames;
  gboolean has_debug_frames;

  /* The tables, each read when it is first needed */
  Dwfl *session;
  Dwfl_Module *module; /* NULL if the file is gone */
  gboolean has_sought_debug_file;
  gboolean has_read_symbols;
  gboolean has_read_debug_info;
  gboolean has_read_bounds;
  CgSymbolTable symbols;
  CgSymbolTable bounds;
  CgDebugInfo *debug_info;
  Dwarf_Addr debug_bias;
  GHashTable *plain_names; /* from a symbol's name to its function's */
};

static void
read_segments (CgBinary *self)
{
  GElf_Phdr segment;

  self->start = G_MAXUINT64;
  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD)
      self->start = MIN (self->start, segment.p_vaddr);
  for (int i = 0; gelf_getphdr (self->elf, i, &segment) != NULL; i++)
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) && segment.p_offset <= self->size
        && segment.p_filesz <= self->size - segment.p_offset && segment.p_filesz > 0)
      cg_vector_push (&self->segments, segment);
  self->has_code = self->segments.length > 0;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (self->elf, section)) != NULL;)
    {
      GElf_Shdr header;

      if (gelf_getshdr (section, &header) != NULL && (header.sh_flags & SHF_EXECINSTR))
        {
          self->has_code &= header.sh_type != SHT_NOBITS;
          break;
        }
    }
}

CgBinary *
cg_binary_open (const char *path, GError **error)
{
  Elf *elf = cg_elf_open (path, error);
  CgBinary *self;

  if (elf == NULL)
    return NULL;
  self = g_new0 (CgBinary, 1);
  self->path = g_strdup (path);
  self->memory_file = -1;
  self->elf = elf;
  gelf_getehdr (elf, &self->header);
  self->bytes = (const guint8 *) elf_rawfile (elf, &self->size);
  self->build_id = cg_elf_dup_build_id (elf);
  self->debug_hints = g_ptr_array_new_with_free_func (g_free);
  self->strings = g_string_chunk_new (16384);
  self->plain_names = g_hash_table_new (NULL, NULL);
  self->cfi = dwarf_getcfi_elf (elf);
  g_mutex_init (&self->unwinding);
  read_segments (self);
  return self;
}

CgBinary *
cg_binary_open_own_vdso (GError **error)
{
  const ElfW (Ehdr) *image = GSIZE_TO_POINTER (getauxval (AT_SYSINFO_EHDR));
  const gsize size = image != NULL ? image->e_shoff + image->e_shnum * image->e_shentsize : 0;
  const int file = memfd_create ("vdso", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", file);
  CgBinary *self = NULL;

  if (image != NULL && write (file, image, size) == (gssize) size)
    self = cg_binary_open (path, error);
  else
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
  if (self != NULL)
    self->memory_file = file;
  else if (file >= 0)
    close (file);
  return self;
}

void
cg_binary_drop_tables (CgBinary *self)
{
  g_clear_pointer (&self->debug_info, cg_debug_info_free);
  g_clear_pointer (&self->session, dwfl_end);
  cg_vector_clear (&self->symbols);
  cg_vector_clear (&self->bounds);
  g_hash_table_remove_all (self->plain_names);
  self->has_sought_debug_file = self->has_read_symbols = FALSE;
  self->has_read_debug_info = self->has_read_bounds = FALSE;
}

void
cg_binary_free (CgBinary *self)
{
  cg_binary_drop_tables (self);
  dwarf_cfi_end (self->cfi);
  elf_end (self->elf);
  if (self->memory_file >= 0)
    close (self->memory_file);
  g_mutex_clear (&self->unwinding);
  g_hash_table_unref (self->plain_names);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->debug_hints);
  cg_vector_clear (&self->segments);
  g_free (self->build_id);
  g_free (self->md5);
  g_free (self->path);
  g_free (self);
}

void
cg_binary_add_debug_hint (CgBinary *self, const char *path)
{
  g_ptr_array_add (self->debug_hints, g_strdup (path));
}

gboolean
cg_binary_is_relocatable (const CgBinary *self)
{
  return self->header.e_type != ET_EXEC;
}

gboolean
cg_binary_has_code (const CgBinary *self)
{
  return self->has_code;
}

guint
cg_binary_get_machine (const CgBinary *self)
{
  return self->header.e_machine;
}

guint64
cg_binary_get_start (const CgBinary *self)
{
  return self->start;
}

guint64
cg_binary_get_entry (const CgBinary *self)
{
  return self->header.e_entry;
}

const char *
cg_binary_get_build_id (const CgBinary *self)
{
  return self->build_id;
}

const char *
cg_binary_get_md5 (CgBinary *self)
{
  if (self->md5 == NULL)
    self->md5 = g_compute_checksum_for_data (G_CHECKSUM_MD5, self->bytes, self->size);
  return self->md5;
}

gboolean
cg_binary_locate_offset (const CgBinary *self, guint64 offset, guint64 *address)
{
  for (gsize i = 0; i < self->segments.length; i++)
    if (offset - self->segments.items[i].p_offset < self->segments.items[i].p_filesz)
      {
        *address = offset - self->segments.items[i].p_offset + self->segments.items[i].p_vaddr;
        return TRUE;
      }
  return FALSE;
}

const guint8 *
cg_binary_get_code (const CgBinary *self, guint64 address, gsize *size)
{
  for (gsize i = 0; self->has_code && i < self->segments.length; i++)
    {
      const GElf_Phdr *segment = &self->segments.items[i];

      if (address - segment->p_vaddr < segment->p_filesz)
        {
          *size = segment->p_filesz - (address - segment->p_vaddr);
          return self->bytes + segment->p_offset + (address - segment->p_vaddr);
        }
    }
  return NULL;
}

/* libdw's own search may ask a server. It also calls for the file that dwz splits off, which it
 * finds by itself when this gives none. */
static int
open_debug_file (Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                 const char *file, const char *link, GElf_Word checksum, char **found)
{
  CgBinary *self = *data;
  g_autofree char *path = NULL;

  if (!self->has_sought_debug_file && !cg_elf_has_debug_info (self->elf))
    path = cg_debug_file_find (self->elf, self->path, self->debug_hints);
  self->has_sought_debug_file = TRUE;
  return path != NULL ? open (path, O_RDONLY | O_CLOEXEC) : -1;
}

/* The file is opened again, and may have been rebuilt by now. */
static Dwfl_Module *
get_module (CgBinary *self)
{
  static const Dwfl_Callbacks callbacks = { .find_debuginfo = open_debug_file };
  g_autofree char *build_id = NULL;
  GElf_Addr bias;
  void **data;

  if (self->session != NULL)
    return self->module;
  self->session = dwfl_begin (&callbacks);
  self->module = dwfl_report_elf (self->session, "binary", self->path, -1, 0, true);
  dwfl_report_end (self->session, NULL, NULL);
  if (self->module == NULL)
    return NULL;
  dwfl_module_info (self->module, &data, NULL, NULL, NULL, NULL, NULL, NULL);
  *data = self;
  build_id = cg_elf_dup_build_id (dwfl_module_getelf (self->module, &bias));
  if (g_strcmp0 (build_id, self->build_id) != 0)
    self->module = NULL;
  return self->module;
}

/* To ask libdw would unpack all of the debug information, while other threads wait for a rule. */
static gboolean
has_debug_frames (CgBinary *self)
{
  g_autofree char *path = NULL;
  g_autoptr (Elf) debug_file = NULL;

  if (self->has_sought_debug_frames)
    return self->has_debug_frames;
  path = cg_debug_file_find (self->elf, self->path, self->debug_hints);
  debug_file = path != NULL ? cg_elf_open (path, NULL) : NULL;
  self->has_sought_debug_frames = TRUE;
  self->has_debug_frames =
      cg_elf_has_section (self->elf, ".debug_frame")
      || (debug_file != NULL && cg_elf_has_section (debug_file, ".debug_frame"));
  return self->has_debug_frames;
}

CgUnwindRule *
cg_binary_dup_unwind_rule (CgBinary *self, guint64 address)
{
  const CgProcessor *processor = cg_processor_find (self->header.e_machine);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->unwinding);
  CgUnwindRule *rule =
      processor != NULL ? cg_unwind_rule_new (self->cfi, processor, address) : NULL;
  Dwarf_Addr bias = 0;
  Dwarf_CFI *debug_frames;

  if (rule != NULL || processor == NULL || !has_debug_frames (self))
    return rule;
  debug_frames = dwfl_module_dwarf_cfi (get_module (self), &bias);
  return cg_unwind_rule_new (debug_frames, processor, address - bias);
}

static const CgSymbolTable *
get_symbols (CgBinary *self)
{
  if (!self->has_read_symbols && get_module (self) != NULL)
    cg_elf_symbols_read (self->module, self->strings, &self->symbols);
  self->has_read_symbols = TRUE;
  return &self->symbols;
}

static CgDebugInfo *
get_debug_info (CgBinary *self)
{
  Dwarf *dwarf = !self->has_read_debug_info
                     ? dwfl_module_getdwarf (get_module (self), &self->debug_bias)
                     : NULL;

  if (dwarf != NULL)
    self->debug_info = cg_debug_info_new (dwarf, get_symbols (self), self->strings);
  self->has_read_debug_info = TRUE;
  return self->debug_info;
}

gboolean
cg_binary_has_debug_info (CgBinary *self)
{
  g_autofree char *path = NULL;

  if (cg_elf_has_debug_info (self->elf))
    return TRUE;
  path = cg_debug_file_find (self->elf, self->path, self->debug_hints);
  return path != NULL;
}

guint64
cg_binary_find_symbol (CgBinary *self, const char *name)
{
  const CgSymbolTable *symbols = get_symbols (self);

  for (gsize i = 0; i < symbols->length; i++)
    if (g_str_equal (symbols->items[i].name, name))
      return symbols->items[i].start;
  return 0;
}

static const char *
find_line (CgBinary *self, guint64 address, guint32 *line)
{
  return get_debug_info (self) != NULL
             ? cg_debug_info_find_line (self->debug_info, address - self->debug_bias, line)
             : "";
}

CgCodeFrame
cg_binary_look_up (CgBinary *self, guint64 address)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find (get_symbols (self), address);
  CgCodeFrame frame = { "", "", "", 0 };

  if (symbol != NULL)
    {
      frame.function = g_string_chunk_insert_const (self->strings, symbol->name);
      frame.function_file = find_line (self, symbol->start, &frame.line);
    }
  frame.file = find_line (self, address, &frame.line);
  return frame;
}

/* Without debug information, only its hash tells a closure of Rust from the next. */
static const char *
get_plain_name (CgBinary *self, const char *symbol)
{
  char *name = g_hash_table_lookup (self->plain_names, symbol);
  g_autofree char *plain = name == NULL ? cg_demangle_function (symbol) : NULL;
  g_autoptr (GString) text = NULL;
  const char *hash;

  if (name != NULL)
    return name;
  text = g_string_new (plain);
  if (g_str_has_suffix (plain, "{{closure}}") && (hash = g_strrstr (symbol, "17h")) != NULL)
    g_string_append_printf (text, "::%.*s", (int) RUST_HASH_BYTES - 1, hash + 2);
  name = g_string_chunk_insert_const (self->strings, text->str);
  g_hash_table_insert (self->plain_names, (gpointer) symbol, name);
  return name;
}

void
cg_binary_list_frames (CgBinary *self, guint64 address, CgCodeFrames *frames)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find (get_symbols (self), address);
  const gsize first = frames->length;

  if (get_debug_info (self) != NULL)
    cg_debug_info_list_frames (self->debug_info, address - self->debug_bias, frames);
  if (frames->length == first)
    {
      CgCodeFrame frame = { .function_file = "" };

      if (symbol != NULL)
        frame.function_file = find_line (self, symbol->start, &frame.line);
      frame.file = find_line (self, address, &frame.line);
      cg_vector_push (frames, frame);
    }
  if (frames->items[first].function == NULL)
    frames->items[first].function = symbol != NULL ? get_plain_name (self, symbol->name) : "";
}

gboolean
cg_binary_is_in_piece (CgBinary *self, guint64 address)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find (get_symbols (self), address);

  return symbol != NULL && strstr (symbol->name, ".part.") != NULL;
}

guint64
cg_binary_find_function (CgBinary *self, guint64 address, guint64 *size)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find (get_symbols (self), address);

  if (symbol == NULL && !self->has_read_bounds)
    {
      cg_unwind_table_read_bounds (self->elf, &self->bounds);
      self->has_read_bounds = TRUE;
    }
  if (symbol == NULL && (symbol = cg_symbol_table_find (&self->bounds, address)) == NULL)
    return 0;
  /* A symbol without a size of its own ends where the next one starts. */
  *size = symbol->name != NULL && symbol != &cg_vector_last (&self->symbols)
              ? MIN (symbol->size, symbol[1].start - symbol->start)
              : symbol->size;
  return symbol->start;
}

char *
cg_name_for_address (const char *object, guint64 address)
{
  return g_strdup_printf ("%s+0x%" G_GINT64_MODIFIER "x", cg_text_get_basename (object), address);
}
