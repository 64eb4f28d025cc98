#include "code/cg-symbol-table.h"

#include <stdlib.h>
#include <string.h>

static int
compare_symbols (gconstpointer first, gconstpointer second)
{
  const CgCodeSymbol *a = first;
  const CgCodeSymbol *b = second;

  if (a->start != b->start)
    return CG_COMPARE (a->start, b->start);
  return a->rank != b->rank ? CG_COMPARE (a->rank, b->rank) : g_strcmp0 (b->name, a->name);
}

void
cg_symbol_table_sort (CgSymbolTable *self)
{
  for (gsize i = 1; i < self->length; i++)
    if (compare_symbols (&self->items[i - 1], &self->items[i]) > 0)
      {
        qsort (self->items, self->length, sizeof *self->items, compare_symbols);
        return;
      }
}

const CgCodeSymbol *
cg_symbol_table_find_before (const CgSymbolTable *self, guint64 address)
{
  gsize low = 0, high = self->length;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (self->items[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? &self->items[low - 1] : NULL;
}

const CgCodeSymbol *
cg_symbol_table_find (const CgSymbolTable *self, guint64 address)
{
  const CgCodeSymbol *symbol = cg_symbol_table_find_before (self, address);

  return symbol != NULL && address - symbol->start < symbol->size ? symbol : NULL;
}
