#include "code/cg-elf-symbols.h"

#include "base/cg-id-map.h"
#include "code/cg-elf-file.h"

#include <string.h>

#define AARCH64_PLT_HEAD_BYTES 32
#define STUB_BYTES 16

/* The name that programmers know is exported, is current, and has no underscores in front: "free"
 * and not "cfree@GLIBC_2.2.5" or "__GI___libc_free". */
static gint64
rank_name (const char *name, const GElf_Sym *symbol)
{
  const char *version = strchrnul (name, '@');
  const gboolean is_outdated = *version == '@' && version[1] != '@';

  return ((gint64) (symbol->st_size > 0) << 50) + ((gint64) !is_outdated << 49)
         + ((gint64) (GELF_ST_BIND (symbol->st_info) != STB_LOCAL) << 48)
         - ((gint64) MIN (strspn (name, "_"), 100) << 32) - (version - name);
}

static const char *
drop_version (const char *name, GStringChunk *strings)
{
  const char *version = strchr (name, '@');

  return version != NULL ? g_string_chunk_insert_len (strings, name, version - name) : name;
}

/* Returns how much of its section follows a symbol, or 0 if that holds no code. */
static guint64
measure_rest_of_section (Elf *elf, GElf_Word section, const GElf_Sym *symbol)
{
  GElf_Shdr header;

  return gelf_getshdr (elf_getscn (elf, section), &header) != NULL
                 && (header.sh_flags & SHF_EXECINSTR)
                 && symbol->st_value - header.sh_addr < header.sh_size
             ? header.sh_size - (symbol->st_value - header.sh_addr)
             : 0;
}

/* Assembly often gives a symbol no size. It then reaches to the next one, or to its section's end.
 */
static void
read_symbols (Dwfl_Module *module, GStringChunk *strings, CgSymbolTable *table)
{
  const int n_symbols = dwfl_module_getsymtab (module);
  CgSymbolTable labels = { 0 };
  gsize n_labels = 0;

  for (int i = 1; i < n_symbols; i++)
    {
      GElf_Sym symbol;
      GElf_Addr address;
      GElf_Word section;
      Elf *elf;
      const char *name =
          dwfl_module_getsym_info (module, i, &symbol, &address, &section, &elf, NULL);
      const int type = name != NULL ? GELF_ST_TYPE (symbol.st_info) : STT_FILE;
      const gboolean is_function = type == STT_FUNC || type == STT_GNU_IFUNC;

      if ((!is_function && type != STT_NOTYPE) || section == SHN_UNDEF || strchr ("$.", *name))
        continue;
      if (is_function && symbol.st_size > 0)
        cg_vector_push (table,
                        ((CgCodeSymbol){ address, symbol.st_size, drop_version (name, strings),
                                         rank_name (name, &symbol) }));
      else
        cg_vector_push (&labels,
                        ((CgCodeSymbol){ address, measure_rest_of_section (elf, section, &symbol),
                                         name, rank_name (name, &symbol) }));
    }
  cg_symbol_table_sort (table);
  for (gsize i = 0; i < labels.length; i++)
    if (labels.items[i].size > 0 && cg_symbol_table_find (table, labels.items[i].start) == NULL)
      labels.items[n_labels++] = labels.items[i];
  labels.length = n_labels;
  cg_vector_append (table, &labels);
  cg_vector_clear (&labels);
  cg_symbol_table_sort (table);
}

/* The entries of the global offset table that hold functions, in the order of their relocations. */
typedef struct
{
  CgIdMap addresses;
  GPtrArray *names; /* NULL where it is unknown */
} Slots;

static void
read_slots (Elf *elf, const char *name, const CgSymbolTable *table, Slots *slots)
{
  GElf_Shdr header, symbols_header;
  Elf_Scn *section = cg_elf_find_section (elf, name, &header);
  Elf_Scn *symbols = section != NULL ? elf_getscn (elf, header.sh_link) : NULL;
  Elf_Data *relocations = elf_getdata (section, NULL);
  Elf_Data *symbol_data = elf_getdata (symbols, NULL);
  GElf_Rela relocation;

  if (gelf_getshdr (symbols, &symbols_header) == NULL)
    return;
  for (int i = 0; gelf_getrela (relocations, i, &relocation) != NULL; i++)
    {
      const guint64 type = GELF_R_TYPE (relocation.r_info);
      const CgCodeSymbol *resolver = NULL;
      GElf_Sym symbol;

      if (type == R_X86_64_IRELATIVE || type == R_AARCH64_IRELATIVE)
        resolver = cg_symbol_table_find (table, (guint64) relocation.r_addend);
      else if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT
               && type != R_AARCH64_JUMP_SLOT)
        continue;
      if (!cg_id_map_add (&slots->addresses, relocation.r_offset))
        continue;
      if (resolver != NULL)
        g_ptr_array_add (slots->names, (gpointer) resolver->name);
      else
        g_ptr_array_add (slots->names,
                         gelf_getsym (symbol_data, (int) GELF_R_SYM (relocation.r_info), &symbol)
                             ? elf_strptr (elf, symbols_header.sh_link, symbol.st_name)
                             : NULL);
    }
}

static void
add_stub (CgSymbolTable *table, GStringChunk *strings, guint64 start, guint64 size,
          const char *target)
{
  g_autofree char *name =
      target != NULL && *target != '\0' ? g_strconcat (target, "@plt", NULL) : NULL;

  if (name != NULL)
    cg_vector_push (
        table, ((CgCodeSymbol){ start, size, g_string_chunk_insert (strings, name), G_MAXINT64 }));
}

/* Linkers lay stubs out in many ways, but each holds a "jmp *slot(%rip)". */
static void
add_x86_stubs (Elf *elf, const char *name, const Slots *slots, GStringChunk *strings,
               CgSymbolTable *table)
{
  GElf_Shdr header;
  const Elf_Data *code = elf_getdata (cg_elf_find_section (elf, name, &header), NULL);
  const gsize size = code != NULL && header.sh_entsize == 8 ? 8 : STUB_BYTES;

  for (gsize at = 0; code != NULL && at + size <= code->d_size; at += size)
    {
      const guint8 *stub = (const guint8 *) code->d_buf + at;
      const guint8 *jump = memmem (stub, size - sizeof (gint32), "\xff\x25", 2);
      gint32 distance;
      CgId slot;

      if (jump == NULL)
        continue;
      memcpy (&distance, jump + 2, sizeof distance);
      slot = cg_id_map_find (&slots->addresses, header.sh_addr + at + (guint64) (jump + 6 - stub)
                                                    + (guint64) GINT32_FROM_LE (distance));
      if (slot != CG_NONE)
        add_stub (table, strings, header.sh_addr + at, size, slots->names->pdata[slot]);
    }
}

static void
add_stubs (Elf *elf, GStringChunk *strings, CgSymbolTable *table)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  Slots slots = { .names = names };
  GElf_Ehdr file;
  GElf_Shdr plt;

  if (gelf_getehdr (elf, &file) == NULL)
    return;
  read_slots (elf, ".rela.plt", table, &slots);
  if (file.e_machine == EM_X86_64)
    {
      read_slots (elf, ".rela.dyn", table, &slots);
      add_x86_stubs (elf, ".plt", &slots, strings, table);
      add_x86_stubs (elf, ".plt.sec", &slots, strings, table);
      add_x86_stubs (elf, ".plt.got", &slots, strings, table);
    }
  else if (file.e_machine == EM_AARCH64 && cg_elf_find_section (elf, ".plt", &plt) != NULL
           && plt.sh_size == AARCH64_PLT_HEAD_BYTES + (guint64) names->len * STUB_BYTES)
    for (guint i = 0; i < names->len; i++)
      add_stub (table, strings, plt.sh_addr + AARCH64_PLT_HEAD_BYTES + (guint64) i * STUB_BYTES,
                STUB_BYTES, names->pdata[i]);
  cg_id_map_clear (&slots.addresses);
}

void
cg_elf_symbols_read (Dwfl_Module *module, GStringChunk *strings, CgSymbolTable *table)
{
  GElf_Addr bias;

  read_symbols (module, strings, table);
  add_stubs (dwfl_module_getelf (module, &bias), strings, table);
  cg_symbol_table_sort (table);
}
