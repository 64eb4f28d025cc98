/* Symbols that come as lines of text: the kernel's kallsyms, and the perf-PID.map files of JITs.
 * Reading blocks; afterwards a list is immutable. */
#pragma once

#include "code/cg-symbol-table.h"

typedef struct
{
  CgSymbolTable table;
  char *text; /* holds the names */
} CgSymbolList;

/* Both return NULL if the file cannot be read or gives no addresses, as the kernel's does to those
 * who may not see them. The name of a module's symbol ends in a tab and "[module]". */
CgSymbolList *cg_symbol_list_read_kernel (const char *path);
CgSymbolList *cg_symbol_list_read_jit (const char *path);
void cg_symbol_list_free (CgSymbolList *self);

/* Returns the address of the symbol, or 0. */
guint64 cg_symbol_list_find_name (const CgSymbolList *self, const char *name);
/* Returns the build id of the running kernel, or NULL. */
char *cg_kernel_dup_build_id (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSymbolList, cg_symbol_list_free)
