#include "analysis/costs/cg-builtin-calls.h"

#include <stdlib.h>

static guint64
get_key (const CgBuiltinCall *call)
{
  return cg_id_pair (call->builtin, call->position.line);
}

static int
compare_calls (gconstpointer first, gconstpointer second)
{
  const CgBuiltinCall *a = first;
  const CgBuiltinCall *b = second;

  return get_key (a) != get_key (b) ? CG_COMPARE (get_key (a), get_key (b))
                                    : CG_COMPARE (a->caller, b->caller);
}

void
cg_builtin_calls_read (CgBuiltinCalls *self, const CgSymbols *symbols, const CgRecords *records)
{
  const CgId file = cg_symbols_find_string (symbols, CG_BUILTIN_FILE);

  for (gsize block = 0; file != CG_NONE && block < records->block_functions.length; block++)
    {
      g_auto (CgSiteIter) iter = { 0 };
      const CgSite *site = &iter.site;

      cg_site_iter_init (&iter, symbols, records, block);
      while (cg_site_iter_next (&iter))
        if (site->kind == CG_SITE_CALL && site->position.file != file
            && symbols->functions.items[site->target_function].file == file)
          cg_vector_push (
              self, ((CgBuiltinCall){ site->target_function, records->block_functions.items[block],
                                      site->position,
                                      site->n_costs > 0 ? cg_cost_weight (*site->costs) : 0 }));
    }
  if (self->length > 0)
    qsort (self->items, self->length, sizeof *self->items, compare_calls);
}

const CgBuiltinCall *
cg_builtin_calls_find (const CgBuiltinCalls *self, CgId builtin, guint32 line, gsize *n_calls)
{
  const guint64 key = cg_id_pair (builtin, line);
  gsize low = 0, high = self->length;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (get_key (&self->items[middle]) < key)
        low = middle + 1;
      else
        high = middle;
    }
  while (high < self->length && get_key (&self->items[high]) == key)
    high++;
  *n_calls = high - low;
  return high > low ? &self->items[low] : NULL;
}
