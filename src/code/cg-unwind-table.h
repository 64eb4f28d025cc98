/* The bounds of a binary's functions as its .eh_frame gives them, which stripping leaves alone. */
#pragma once

#include "code/cg-symbol-table.h"

#include <libelf.h>

/* Fills and sorts @table with symbols that have no name. */
void cg_unwind_table_read_bounds (Elf *elf, CgSymbolTable *table);
