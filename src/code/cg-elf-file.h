/* An ELF file in memory, and the few questions about it that libelf has no call for. An Elf belongs
 * to one thread at a time. */
#pragma once

#include <gelf.h>
#include <glib.h>

/* Holds no descriptor, so that thousands can be open. Fails with CG_ERROR_NOT_FOUND unless @path is
 * a regular file. The message is a clause, such as "it was not found". */
Elf *cg_elf_open (const char *path, GError **error);
/* Returns the section of that name if the file holds its content, else NULL. Sets *@header. */
Elf_Scn *cg_elf_find_section (Elf *elf, const char *name, GElf_Shdr *header);
gboolean cg_elf_has_section (Elf *elf, const char *name);
gboolean cg_elf_has_debug_info (Elf *elf);
/* Returns lower-case hexadecimal digits, or NULL if there is no build id. */
char *cg_elf_dup_build_id (Elf *elf);
char *cg_build_id_to_text (const guint8 *bytes, gsize length);
/* Old versions of perf fill every build id up to 20 bytes, and all of them cut it there. */
gboolean cg_build_id_matches (const char *recorded, const char *actual);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Elf, elf_end)
