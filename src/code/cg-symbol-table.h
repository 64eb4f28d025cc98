/* Named ranges of addresses: the functions of a binary, of the kernel or of a JIT. It is filled,
 * then sorted once, and afterwards any thread may search it. */
#pragma once

#include "base/cg-vector.h"

typedef struct
{
  guint64 start;
  guint64 size;
  const char *name; /* borrowed */
  gint64 rank;      /* of several names for one address, the highest is the one that is found */
} CgCodeSymbol;

/* Zero-initialise to get an empty table. */
typedef CG_VECTOR (CgCodeSymbol) CgSymbolTable;

void cg_symbol_table_sort (CgSymbolTable *self);
/* Lends the last symbol that starts at or before @address, or returns NULL. */
const CgCodeSymbol *cg_symbol_table_find_before (const CgSymbolTable *self, guint64 address);
/* The same, if that symbol holds @address. */
const CgCodeSymbol *cg_symbol_table_find (const CgSymbolTable *self, guint64 address);
