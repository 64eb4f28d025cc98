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

/* A table is mostly sorted already, with a few symbols added at its end. Those are sorted and then
 * merged in from the back. */
void
cg_symbol_table_sort (CgSymbolTable *self)
{
  gsize n_sorted = MIN (self->length, 1), n_rest;
  g_autofree CgCodeSymbol *rest = NULL;

  while (n_sorted < self->length
         && compare_symbols (&self->items[n_sorted - 1], &self->items[n_sorted]) <= 0)
    n_sorted++;
  n_rest = self->length - n_sorted;
  if (n_rest == 0)
    return;
  rest = g_memdup2 (self->items + n_sorted, n_rest * sizeof *rest);
  qsort (rest, n_rest, sizeof *rest, compare_symbols);
  for (gsize to = self->length; n_rest > 0;)
    self->items[--to] =
        n_sorted > 0 && compare_symbols (&self->items[n_sorted - 1], &rest[n_rest - 1]) > 0
            ? self->items[--n_sorted]
            : rest[--n_rest];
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
