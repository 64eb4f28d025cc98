/* Reads the functions of an ELF file into a table: its symbols, and the stubs through which it
 * calls other libraries, which are named "name@plt". */
#pragma once

#include "code/cg-symbol-table.h"

#include <elfutils/libdwfl.h>

/* Fills and sorts @table. The names are lent from @module and @strings. */
void cg_elf_symbols_read (Dwfl_Module *module, GStringChunk *strings, CgSymbolTable *table);
