#include "formats/cg-profile-merge.h"

/* The builder's id for each of the profile's. */
typedef struct
{
  CgIdVector events;
  CgIdVector strings;
  CgIdVector functions;
  CgIdVector contexts;
} Maps;

static CgId
map (const CgIdVector *ids, CgId id)
{
  g_assert (id < ids->length && ids->items != NULL);
  return ids->items[id];
}

static void
merge_events (CgBuilder *builder, CgProfile *profile, Maps *maps)
{
  CgProfile *merged = cg_builder_get_profile (builder);

  for (CgId id = 0; id < cg_profile_count_events (profile); id++)
    {
      CgEventType *event = cg_profile_get_event (profile, id);
      const char *name = cg_event_type_get_name (event);
      const gboolean is_derived = cg_event_type_get_kind (event) == CG_EVENT_DERIVED;
      CgEventType *twin;

      cg_builder_define_event (builder, name, cg_event_type_get_formula (event),
                               cg_event_type_get_description (event));
      cg_vector_push (&maps->events, is_derived ? CG_NONE : cg_builder_add_event (builder, name));
      if (is_derived)
        continue;
      twin = cg_profile_get_event (merged, map (&maps->events, id));
      cg_event_type_set_kind (twin, cg_event_type_get_kind (event));
      cg_event_type_set_unit (twin, cg_event_type_get_unit (event),
                              cg_event_type_get_scale (event));
    }
}

static void
merge_symbols (CgSymbols *merged, const CgSymbols *symbols, Maps *maps)
{
  const CgId first_new = cg_symbols_count_functions (merged);

  for (CgId id = 0; id < cg_symbols_count_strings (symbols); id++)
    cg_vector_push (&maps->strings, cg_symbols_intern (merged, cg_symbols_get_string (symbols, id),
                                                       cg_symbols_get_length (symbols, id)));
  for (CgId id = 0; id < cg_symbols_count_functions (symbols); id++)
    {
      const CgSymbol *symbol = &symbols->functions.items[id];

      cg_vector_push (&maps->functions,
                      cg_symbols_add_function (merged, map (&maps->strings, symbol->name),
                                               map (&maps->strings, symbol->file),
                                               map (&maps->strings, symbol->object)));
    }
  for (CgId id = 0; id < cg_symbols_count_functions (symbols); id++)
    if (symbols->functions.items[id].canonical != id && map (&maps->functions, id) >= first_new)
      cg_symbols_set_canonical (
          merged, map (&maps->functions, id),
          merged->functions.items[map (&maps->functions, symbols->functions.items[id].canonical)]
              .canonical,
          symbols->nested.items[id]);
  for (CgId id = 0; id < symbols->definitions.length; id++)
    if (symbols->definitions.items[id] != 0)
      cg_symbols_set_definition (merged, map (&maps->functions, id),
                                 (guint32) (symbols->definitions.items[id] >> 32),
                                 (guint32) symbols->definitions.items[id]);
  for (gsize i = 0; i < symbols->builds.length; i++)
    cg_symbols_add_build (merged,
                          (CgBuild){ map (&maps->strings, symbols->builds.items[i].object),
                                     map (&maps->strings, symbols->builds.items[i].build_id) });
}

static void
merge_contexts (CgBuilder *builder, CgProfile *profile, Maps *maps)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);

  for (CgId id = 0; id < n_contexts; id++)
    {
      CgContext context = contexts[id];

      context.parent = context.parent < id ? map (&maps->contexts, context.parent) : CG_NONE;
      context.function = map (&maps->functions, context.function);
      context.file = map (&maps->strings, context.file);
      cg_vector_push (&maps->contexts, cg_builder_add_context (builder, &context));
    }
}

static gboolean
merge_block (CgBlockWriter *writer, const CgSymbols *symbols, const CgRecords *records, gsize block,
             const Maps *maps, GError **error)
{
  g_auto (CgSiteIter) iter = { 0 };

  cg_block_writer_enter (writer, map (&maps->functions, records->block_functions.items[block]));
  for (cg_site_iter_init (&iter, symbols, records, block); cg_site_iter_next (&iter);)
    {
      CgSite site = iter.site;

      site.position.file = map (&maps->strings, site.position.file);
      site.target.file = map (&maps->strings, site.target.file);
      if (site.kind != CG_SITE_COST)
        site.target_function = map (&maps->functions, site.target_function);
      cg_block_writer_add (writer, &site);
    }
  return cg_site_iter_check (&iter, error);
}

static void
merge_series (CgBuilder *builder, const CgSeries *original, const Maps *maps)
{
  CgSeries *series = cg_series_copy (original);

  series->event = map (&maps->events, series->event);
  if (series->count_event != CG_NONE)
    series->count_event = map (&maps->events, series->count_event);
  for (CgId i = 0; i < cg_series_count (series); i++)
    series->contexts.items[i] = map (&maps->contexts, series->contexts.items[i]);
  cg_builder_take_series (builder, series);
}

static void
merge_heap_log (CgBuilder *builder, const CgHeapLog *original, const Maps *maps)
{
  g_autoptr (CgHeapLog) log = cg_heap_log_copy (original);

  for (gsize block = 0; block < log->contexts.length; block++)
    log->contexts.items[block] = map (&maps->contexts, log->contexts.items[block]);
  cg_builder_share_heap_log (builder, log);
}

static gboolean
merge_part (CgBuilder *builder, const CgSymbols *symbols, CgPart *part, const Maps *maps,
            gboolean keeps_times, GError **error)
{
  const CgRecords *records = cg_part_get_records (part);
  g_auto (CgIdVector) columns = { 0 };
  CgPart *copy;

  for (gsize i = 0; i < records->columns.length; i++)
    cg_vector_push (&columns, map (&maps->events, records->columns.items[i]));
  copy = cg_builder_begin_part (builder, columns.items, columns.length);
  cg_part_describe_like (copy, part);
  for (gsize i = 0; keeps_times && i < records->series.length; i++)
    merge_series (builder, records->series.items[i], maps);
  if (records->heap_log != NULL)
    merge_heap_log (builder, records->heap_log, maps);
  for (gsize i = 0; i < records->counters.length; i++)
    cg_vector_push (&cg_part_get_records (copy)->counters, records->counters.items[i]);
  cg_part_get_records (copy)->estimates_calls = records->estimates_calls;
  for (gsize row = 0; row < records->stated_functions.length; row++)
    cg_records_state_inclusive (cg_part_get_records (copy),
                                map (&maps->functions, records->stated_functions.items[row]),
                                records->stated_costs.items + row * columns.length);
  for (gsize row = 0; row < records->contexts.length; row++)
    cg_builder_add_context_cost (builder, map (&maps->contexts, records->contexts.items[row]),
                                 records->context_counts.items[row],
                                 records->context_costs.items + row * columns.length);
  for (gsize block = 0; block < records->block_functions.length; block++)
    if (!merge_block (cg_builder_get_block_writer (builder), symbols, records, block, maps, error))
      return FALSE;
  cg_builder_end_part (builder);
  return TRUE;
}

static gboolean
merge (CgBuilder *builder, CgProfile *profile, gboolean keeps_times, GError **error)
{
  Maps maps = { 0 };
  gboolean is_whole = TRUE;

  merge_events (builder, profile, &maps);
  cg_builder_set_format (builder, cg_profile_get_format (profile));
  if (!cg_profile_has_call_counts (profile))
    cg_builder_set_has_call_counts (builder, FALSE);
  merge_symbols (cg_builder_get_symbols (builder), cg_profile_get_symbols (profile), &maps);
  merge_contexts (builder, profile, &maps);
  for (CgId part = 0; is_whole && part < cg_profile_count_parts (profile); part++)
    is_whole = merge_part (builder, cg_profile_get_symbols (profile),
                           cg_profile_get_part (profile, part), &maps, keeps_times, error);
  for (guint row = 0; keeps_times && row < cg_profile_count_moments (profile); row++)
    cg_builder_share_moments (builder, cg_profile_get_moments (profile, row));
  if (keeps_times && cg_profile_has_times (profile))
    cg_builder_cover_times (builder, cg_profile_get_start (profile),
                            cg_profile_get_start (profile) + cg_profile_get_duration (profile));
  cg_builder_copy_warnings (builder, profile);
  cg_vector_clear (&maps.events);
  cg_vector_clear (&maps.strings);
  cg_vector_clear (&maps.functions);
  cg_vector_clear (&maps.contexts);
  return is_whole;
}

gboolean
cg_builder_merge (CgBuilder *builder, CgProfile *profile, GError **error)
{
  return merge (builder, profile, TRUE, error);
}

gboolean
cg_builder_merge_costs (CgBuilder *builder, CgProfile *profile, GError **error)
{
  return merge (builder, profile, FALSE, error);
}
