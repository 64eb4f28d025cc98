#include "model/cg-positions.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

void
cg_site_iter_init (CgSiteIter *iter, const CgSymbols *symbols, const CgRecords *records,
                   gsize block)
{
  const gsize start = (gsize) cg_narrow_get (&records->block_starts, block);
  const gsize end = cg_records_get_block_end (records, block);

  *iter = (CgSiteIter){ .symbols = symbols, .n_columns = records->columns.length };
  iter->site.costs = iter->costs = g_new (CgCost, iter->n_columns);
  if (start < end)
    iter->reader =
        (CgVarintReader){ records->positions.items + start, records->positions.items + end, FALSE };
}

void
cg_site_iter_clear (CgSiteIter *iter)
{
  g_clear_pointer (&iter->costs, g_free);
}

static guint32
get_below (CgVarintReader *reader, guint64 limit)
{
  const guint64 value = cg_varint_get (reader);

  reader->failed |= value >= limit;
  return (guint32) value;
}

static CgCost
get_cost (CgVarintReader *reader)
{
  const CgCost cost = cg_varint_get_signed (reader);

  reader->failed |= cost == CG_COST_UNKNOWN;
  return cost;
}

gboolean
cg_site_iter_next (CgSiteIter *iter)
{
  CgVarintReader *reader = &iter->reader;
  CgSite *site = &iter->site;
  const CgId n_strings = cg_symbols_count_strings (iter->symbols);
  guint32 head;

  if (reader->next == reader->end || reader->failed)
    return FALSE;
  head = get_below (reader, (iter->n_columns + 1) << CG_SITE_N_COSTS_SHIFT);
  if (reader->failed)
    return FALSE;

  site->kind = head & CG_SITE_KIND_MASK;
  site->n_costs = head >> CG_SITE_N_COSTS_SHIFT;
  if (head & CG_SITE_NEW_FILE)
    site->position.file = get_below (reader, n_strings);
  if (head & CG_SITE_NEW_LINE)
    site->position.line += (guint32) cg_varint_get_signed (reader);
  if (head & CG_SITE_NEW_ADDRESS)
    site->position.address += (guint64) cg_varint_get_signed (reader);

  site->target_function = CG_NONE;
  site->count = 0;
  site->target = (CgPosition){ 0 };
  if (site->kind != CG_SITE_COST)
    {
      site->target_function = get_below (reader, cg_symbols_count_functions (iter->symbols));
      site->count = get_cost (reader);
    }
  site->taken = site->kind == CG_SITE_BRANCH ? get_cost (reader) : site->count;
  if (site->kind >= CG_SITE_JUMP)
    {
      site->target.file = get_below (reader, n_strings);
      site->target.line = site->position.line + (guint32) cg_varint_get_signed (reader);
      site->target.address = site->position.address + (guint64) cg_varint_get_signed (reader);
    }
  for (guint i = 0; i < site->n_costs; i++)
    iter->costs[i] = get_cost (reader);
  return !reader->failed;
}

gboolean
cg_site_iter_check (const CgSiteIter *iter, GError **error)
{
  if (iter->reader.failed)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The document’s costs for lines and instructions are damaged"));
  return !iter->reader.failed;
}
