#include "model/cg-file-joining.h"

#include "model/cg-profile-private.h"
#include "model/cg-site-rewriting.h"

#include <glib/gi18n.h>

void
cg_file_joining_begin (CgFileJoining *self, CgBuilder *builder)
{
  CgProfile *profile = cg_builder_get_profile (builder);

  self->first_event = profile->events->len;
  self->first_part = profile->parts->len;
  g_hash_table_remove_all (profile->event_ids);
  cg_builder_set_has_call_counts (builder, TRUE);
}

typedef struct
{
  CgId column;
  double factor;
} Scaling;

static void
scale_site (CgBlockWriter *writer, CgId function, CgSite *site, CgCost *costs, gpointer data)
{
  const Scaling *scaling = data;

  costs[scaling->column] = cg_cost_scale (costs[scaling->column], scaling->factor);
  cg_block_writer_add (writer, site);
}

static void
scale_every (CgCostVector *costs, gsize first, gsize step, double factor)
{
  for (gsize i = first; i < costs->length; i += step)
    costs->items[i] = cg_cost_scale (costs->items[i], factor);
}

/* Multiplies what the parts from @start to @end have stored of @event. */
static void
scale_event (CgProfile *profile, CgId start, CgId end, CgId event, double factor)
{
  for (CgId part = start; factor != 1 && part < end; part++)
    {
      CgRecords *records = cg_part_get_records (profile->parts->pdata[part]);
      Scaling scaling = { cg_records_find_column (records, event), factor };

      if (scaling.column == CG_NONE)
        continue;
      scale_every (&records->context_costs, scaling.column, records->columns.length, factor);
      scale_every (&records->stated_costs, scaling.column, records->columns.length, factor);
      scale_every (&records->counters, scaling.column, records->columns.length, factor);
      if (records->block_functions.length > 0)
        cg_records_rewrite_sites (records, profile->symbols, scale_site, &scaling);
      /* Other series hold lengths of time, which know nothing of the scale. */
      for (gsize i = 0; i < records->series.length; i++)
        if (records->series.items[i]->event == event
            && records->series.items[i]->kind == CG_SERIES_SAMPLES)
          scale_every (&records->series.items[i]->values, 0, 1, factor);
    }
}

static gboolean
measure_the_same (CgEventType *a, CgEventType *b)
{
  return cg_event_type_get_kind (a) == cg_event_type_get_kind (b)
         && cg_event_type_get_unit (a) == cg_event_type_get_unit (b);
}

/* Returns the event that @event becomes: one of its name that measures the same, or else a new one.
 * @own has the events of the file, whose names another of them must not take. */
static CgId
find_twin (CgBuilder *builder, CgEventType *event, GHashTable *own)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  g_autoptr (GString) name = g_string_new (cg_event_type_get_name (event));
  g_autoptr (CgEventType) renamed = NULL;
  CgId twin = cg_profile_find_event (profile, name->str);

  while (twin != CG_NONE && !measure_the_same (cg_profile_get_event (profile, twin), event))
    {
      do
        g_string_append_printf (name, "_%s", cg_unit_names[cg_event_type_get_unit (event)]);
      while (g_hash_table_contains (own, name->str));
      twin = cg_profile_find_event (profile, name->str);
    }
  if (twin != CG_NONE)
    return twin;
  if (!g_str_equal (name->str, cg_event_type_get_name (event)))
    {
      cg_builder_warn (builder, 0,
                       _ ("The event “%s” has another kind or unit than in the files before, so it "
                          "is kept apart as “%s”"),
                       cg_event_type_get_name (event), name->str);
      renamed = cg_event_type_new (name->str);
      cg_event_type_set_kind (renamed, cg_event_type_get_kind (event));
      cg_event_type_set_unit (renamed, cg_event_type_get_unit (event),
                              cg_event_type_get_scale (event));
    }
  cg_builder_share_event (builder, renamed != NULL ? renamed : event);
  return profile->events->len - 1;
}

static void
renumber_events (const CgFileJoining *self, CgProfile *profile, const CgId *twins)
{
  for (CgId part = self->first_part; part < profile->parts->len; part++)
    {
      CgRecords *records = cg_part_get_records (profile->parts->pdata[part]);

      for (gsize i = 0; i < records->columns.length; i++)
        records->columns.items[i] = twins[records->columns.items[i] - self->first_event];
      for (gsize i = 0; i < records->series.length; i++)
        {
          CgSeries *series = records->series.items[i];

          series->event = twins[series->event - self->first_event];
          if (series->count_event != CG_NONE)
            series->count_event = twins[series->count_event - self->first_event];
        }
    }
}

static void
join_events (const CgFileJoining *self, CgBuilder *builder)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) own = profile->event_ids;
  g_autofree CgId *twins = g_new (CgId, profile->events->len - self->first_event + 1);

  for (CgId id = self->first_event; id < profile->events->len; id++)
    g_ptr_array_add (events, g_object_ref (profile->events->pdata[id]));
  g_ptr_array_set_size (profile->events, (int) self->first_event);
  profile->event_ids = g_hash_table_new (g_str_hash, g_str_equal);
  for (CgId id = 0; id < self->first_event; id++)
    g_hash_table_insert (profile->event_ids,
                         (gpointer) cg_event_type_get_name (profile->events->pdata[id]),
                         GUINT_TO_POINTER (id + 1));

  for (guint i = 0; i < events->len; i++)
    twins[i] = find_twin (builder, events->pdata[i], own);
  renumber_events (self, profile, twins);
  for (guint i = 0; i < events->len; i++)
    {
      CgEventType *twin = cg_profile_get_event (profile, twins[i]);
      const double scale = cg_event_type_get_scale (events->pdata[i]);
      const double finer = MIN (scale, cg_event_type_get_scale (twin));

      scale_event (profile, self->first_part, profile->parts->len, twins[i], scale / finer);
      scale_event (profile, 0, self->first_part, twins[i], cg_event_type_get_scale (twin) / finer);
      cg_event_type_set_unit (twin, cg_event_type_get_unit (twin), finer);
    }
}

void
cg_file_joining_end (CgFileJoining *self, CgBuilder *builder)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  const gboolean was_mixed = self->any_has_counts && self->any_lacks_counts;

  cg_builder_end_part (builder);
  if (self->first_event > 0)
    join_events (self, builder);
  if (profile->parts->len > self->first_part)
    *(profile->has_call_counts ? &self->any_has_counts : &self->any_lacks_counts) = TRUE;
  cg_builder_set_has_call_counts (builder, self->any_has_counts);
  if (!was_mixed && self->any_has_counts && self->any_lacks_counts)
    cg_builder_warn (builder, 0,
                     _ ("Only some of the files have call counts, so the counts cover only those"));
}
