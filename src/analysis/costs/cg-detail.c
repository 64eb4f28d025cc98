#include "analysis/costs/cg-detail.h"

#include "model/cg-positions.h"

/* Positions are packed, so proving that there is no line would mean unpacking them all. A profiler
 * records the same detail throughout a function, so its first sites speak for it. */
#define SITES_OF_A_BLOCK 3
/* Beyond this many blocks, evenly spread ones speak for the rest. */
#define MAX_BLOCKS 50000
#define ALL_DETAIL (CG_DETAIL_LINES | CG_DETAIL_ADDRESSES)

static CgDetail
read_block (const CgSymbols *symbols, const CgRecords *records, gsize block)
{
  g_auto (CgSiteIter) iter = { 0 };
  CgDetail detail = 0;

  cg_site_iter_init (&iter, symbols, records, block);
  for (int i = 0; i < SITES_OF_A_BLOCK && cg_site_iter_next (&iter); i++)
    detail |= (iter.site.position.line != 0 ? CG_DETAIL_LINES : 0U)
              | (iter.site.position.address != 0 ? CG_DETAIL_ADDRESSES : 0U);
  return detail;
}

static CgDetail
look_for_detail (CgProfile *profile)
{
  const guint n_parts = cg_profile_count_parts (profile);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  CgDetail detail = 0;
  gsize n_blocks = 0;
  gsize block = 0;

  for (CgId i = 0; i < n_contexts && detail != ALL_DETAIL; i++)
    detail |= (contexts[i].line != 0 ? CG_DETAIL_LINES : 0U)
              | (contexts[i].address != 0 ? CG_DETAIL_ADDRESSES : 0U);
  for (CgId part = 0; part < n_parts; part++)
    n_blocks += cg_profile_get_records (profile, part)->block_functions.length;
  for (CgId part = 0; part < n_parts && detail != ALL_DETAIL; part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);

      for (; block < records->block_functions.length; block += n_blocks / MAX_BLOCKS + 1)
        if (records->positions.length > 0 && detail != ALL_DETAIL)
          detail |= read_block (cg_profile_get_symbols (profile), records, block);
      block -= records->block_functions.length;
    }
  return detail;
}

CgDetail
cg_profile_find_detail (CgProfile *profile)
{
  /* Stored plus one, as NULL means that nobody has asked yet. */
  guint stored = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (profile), "detail"));

  if (stored == 0)
    {
      stored = look_for_detail (profile) + 1U;
      g_object_set_data (G_OBJECT (profile), "detail", GUINT_TO_POINTER (stored));
    }
  return (CgDetail) (stored - 1);
}
