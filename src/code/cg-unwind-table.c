/* libdw tells only the range of the rule at an address, not that of its function. So the entries
 * are listed here, and the two numbers at the start of each are decoded. */
#include "code/cg-unwind-table.h"

#include "code/cg-elf-file.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

#define FORMAT_MASK 0x0f
#define BASE_MASK 0x70

/* Returns 0 for the formats of variable length, which linkers do not write. */
static gsize
measure_pointer (guint8 encoding, gsize native_size)
{
  switch (encoding & FORMAT_MASK & ~DW_EH_PE_signed)
    {
    case DW_EH_PE_absptr:
      return native_size;
    case DW_EH_PE_udata4:
      return 4;
    case DW_EH_PE_udata8:
      return 8;
    default:
      return 0;
    }
}

static guint64
read_pointer (const guint8 *bytes, gsize size, guint8 encoding)
{
  guint64 value = 0;

  memcpy (&value, bytes, size);
  value = GUINT64_FROM_LE (value);
  return size == 4 && (encoding & DW_EH_PE_signed) ? (guint64) (gint32) value : value;
}

/* Each letter of the augmentation has its data in turn; that of "R" is the encoding. */
static guint8
find_encoding (const Dwarf_CIE *common, gsize native_size)
{
  gsize at = 0;

  if (common->augmentation[0] != 'z')
    return DW_EH_PE_absptr;
  for (const char *letter = common->augmentation + 1;
       *letter != '\0' && at < common->augmentation_data_size; letter++)
    if (*letter == 'R')
      return common->augmentation_data[at];
    else if (*letter == 'P')
      at += 1 + measure_pointer (common->augmentation_data[at], native_size);
    else
      at += *letter == 'L';
  return DW_EH_PE_absptr;
}

void
cg_unwind_table_read_bounds (Elf *elf, CgSymbolTable *table)
{
  const guint8 *identity = (const guint8 *) elf_getident (elf, NULL);
  const gsize native_size = identity[EI_CLASS] == ELFCLASS32 ? 4 : 8;
  GElf_Shdr header;
  Elf_Data *data = elf_rawdata (cg_elf_find_section (elf, ".eh_frame", &header), NULL);
  Dwarf_Off next, last_common = (Dwarf_Off) -1;
  Dwarf_CFI_Entry entry, common;
  guint8 encoding = DW_EH_PE_absptr;

  if (data == NULL || identity[EI_DATA] != ELFDATA2LSB)
    return;
  for (Dwarf_Off at = 0; dwarf_next_cfi (identity, data, true, at, &next, &entry) == 0; at = next)
    {
      guint64 start;
      gsize size;

      if (dwarf_cfi_cie_p (&entry))
        continue;
      if (entry.fde.CIE_pointer != last_common)
        {
          if (dwarf_next_cfi (identity, data, true, entry.fde.CIE_pointer, &last_common, &common)
                  != 0
              || !dwarf_cfi_cie_p (&common))
            break;
          last_common = entry.fde.CIE_pointer;
          encoding = find_encoding (&common.cie, native_size);
        }
      size = measure_pointer (encoding, native_size);
      if (size == 0 || entry.fde.end - entry.fde.start < (gssize) (2 * size))
        continue;
      start = read_pointer (entry.fde.start, size, encoding);
      if ((encoding & BASE_MASK) == DW_EH_PE_pcrel)
        start += header.sh_addr + (guint64) (entry.fde.start - (const guint8 *) data->d_buf);
      cg_vector_push (table, ((CgCodeSymbol){ .start = start,
                                              .size = read_pointer (entry.fde.start + size, size,
                                                                    DW_EH_PE_absptr) }));
    }
  cg_symbol_table_sort (table);
}
