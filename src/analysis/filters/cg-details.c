#include "analysis/filters/cg-details.h"

#include "base/cg-id-map.h"

/* Returns the function that a context stands for once details are split, or CG_NONE. */
static CgId
find_detail (CgProfile *profile, const CgContext *contexts, CgId id)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  const CgContext *context = &contexts[id];

  return context->kind == CG_CONTEXT_FRAGMENT && cg_context_is_call (&contexts[context->parent])
             ? cg_symbols_find_function (symbols, context->file, CG_EMPTY_STRING,
                                         symbols->functions.items[context->function].name)
             : CG_NONE;
}

gboolean
cg_profile_has_details (CgProfile *profile)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);

  for (CgId id = 0; id < n_contexts; id++)
    if (find_detail (profile, contexts, id) != CG_NONE)
      return TRUE;
  return FALSE;
}

CgContextImage *
cg_contexts_split_details (CgProfile *profile, CgBuilder *builder)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  CgContextImage *images = g_new0 (CgContextImage, (gsize) n_contexts + 1);

  for (CgId id = 0; id < n_contexts; id++)
    {
      const CgId detail = find_detail (profile, contexts, id);
      CgContext context = contexts[detail != CG_NONE ? contexts[id].parent : id];

      if (detail != CG_NONE)
        context.function = detail;
      if (context.parent != CG_NONE)
        context.parent = images[context.parent].context;
      images[id].context = cg_builder_add_context (builder, &context);
    }
  return images;
}

static gboolean
is_empty (const CgRecords *records, gsize row)
{
  for (gsize column = 0; column < records->columns.length; column++)
    if (records->context_costs.items[row * records->columns.length + column] != 0)
      return FALSE;
  return records->context_counts.items[row] == 0;
}

/* An event whose calls have all moved would otherwise stay as a row of zeros. */
static void
drop_empty_rows (CgRecords *records)
{
  const gsize width = records->columns.length;
  gsize n_kept = 0;

  for (gsize row = 0; row < records->contexts.length; row++)
    if (!is_empty (records, row))
      {
        records->contexts.items[n_kept] = records->contexts.items[row];
        records->context_counts.items[n_kept] = records->context_counts.items[row];
        memmove (records->context_costs.items + n_kept++ * width,
                 records->context_costs.items + row * width, width * sizeof (CgCost));
      }
  records->contexts.length = records->context_counts.length = n_kept;
  records->context_costs.length = n_kept * width;
}

void
cg_details_move_counts (CgProfile *profile, const CgContextImage *images, const CgRecords *old,
                        CgRecords *new)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  g_auto (CgIdMap) rows = { 0 };

  for (gsize row = 0; row < new->contexts.length; row++)
    cg_id_map_add (&rows, new->contexts.items[row]);
  for (gsize i = 0; i < old->series.length; i++)
    {
      const CgSeries *series = old->series.items[i];

      for (CgId position = series->n_continued;
           series->kind == CG_SERIES_INTERVALS && position < cg_series_count (series); position++)
        {
          const CgId id = series->contexts.items[position];
          const CgId to = cg_id_map_find (&rows, images[id].context);
          const CgId from = find_detail (profile, contexts, id) != CG_NONE
                                ? cg_id_map_find (&rows, images[contexts[id].parent].context)
                                : CG_NONE;

          if (from != CG_NONE && to != CG_NONE && new->context_counts.items[from] > 0)
            {
              new->context_counts.items[from]--;
              new->context_counts.items[to]++;
            }
        }
    }
  drop_empty_rows (new);
}
