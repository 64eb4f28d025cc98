#include "formats/document/cg-times-tables.h"

#include "formats/io/cg-json.h"

/* Each time is stored as the step from the one before, which is small and packs well. */
static void
write_steps (const CgCostVector *times, CgTime start, JsonObject *table, GHashTable *members,
             const char *prefix)
{
  g_auto (CgCostVector) steps = { 0 };
  CgCost *items = cg_vector_extend (&steps, times->length);

  for (gsize i = 0; i < times->length; i++)
    items[i] = times->items[i] - (i > 0 ? times->items[i - 1] : start);
  cg_column_write_vector (table, "step", members, prefix, &steps);
}

/* @offsets may be shorter than the table. */
static void
write_labels (const CgIdVector *offsets, const CgTexts *texts, gsize n_rows, JsonObject *table,
              GHashTable *members, const char *prefix)
{
  g_autofree CgId *padded = offsets->length > 0 ? g_new0 (CgId, n_rows) : NULL;

  if (padded == NULL)
    return;
  memcpy (padded, offsets->items, offsets->length * sizeof *padded);
  cg_column_write (table, "label", members, prefix, padded, sizeof *padded, sizeof *padded, n_rows);
  cg_column_write_bytes (table, "texts", members, prefix, texts->items, texts->length);
}

static void
write_nesting (const CgSeries *series, JsonObject *table, GHashTable *members, const char *prefix)
{
  g_auto (CgIdVector) distances = { 0 };
  CgId *items = cg_vector_extend (&distances, series->parents.length);

  for (CgId i = 0; i < series->parents.length; i++)
    items[i] = series->parents.items[i] != CG_NONE ? i - series->parents.items[i] : 0;
  cg_column_write_vector (table, "inside", members, prefix, &distances);
  if (series->n_continued > 0)
    json_object_set_int_member (table, "continued", series->n_continued);
}

void
cg_times_write_series (const CgRecords *records, CgTime start, const char *part_prefix,
                       JsonObject *part, GHashTable *members)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; i < records->series.length; i++)
    {
      const CgSeries *series = records->series.items[i];
      g_autofree char *prefix = g_strdup_printf ("%sseries/%u/", part_prefix, i + 1);
      JsonObject *table = json_object_new ();

      json_object_set_string_member (table, "kind", cg_series_kind_names[series->kind]);
      json_object_set_int_member (table, "event", series->event);
      if (series->count_event != CG_NONE)
        json_object_set_int_member (table, "count_event", series->count_event);
      write_steps (&series->times, start, table, members, prefix);
      cg_column_write_vector (table, "value", members, prefix, &series->values);
      cg_column_write_vector (table, "context", members, prefix, &series->contexts);
      if (series->kind == CG_SERIES_INTERVALS)
        write_nesting (series, table, members, prefix);
      write_labels (&series->arguments, &series->texts, series->times.length, table, members,
                    prefix);
      json_array_add_object_element (array, table);
    }
  if (records->series.length > 0)
    json_object_set_array_member (part, "series", json_array_ref (array));
}

void
cg_times_write_axis (CgProfile *profile, JsonObject *object, GHashTable *members)
{
  g_autoptr (JsonArray) array = json_array_new ();

  if (!cg_profile_has_times (profile) && cg_profile_count_moments (profile) == 0)
    return;
  json_object_set_int_member (object, "start", cg_profile_get_start (profile));
  json_object_set_int_member (object, "duration", cg_profile_get_duration (profile));
  for (guint i = 0; i < cg_profile_count_moments (profile); i++)
    {
      const CgMoments *moments = cg_profile_get_moments (profile, i);
      g_autofree char *prefix = g_strdup_printf ("moments/%u/", i + 1);
      JsonObject *table = json_object_new ();

      json_object_set_string_member (table, "kind", cg_moments_kind_names[moments->kind]);
      json_object_set_member (table, "name", cg_json_for_text (moments->name));
      json_object_set_string_member (table, "unit", cg_unit_names[moments->unit]);
      write_steps (&moments->times, cg_profile_get_start (profile), table, members, prefix);
      if (moments->kind == CG_MOMENTS_COUNTER)
        cg_column_write_numbers (table, "value", members, prefix, moments->values.items,
                                 moments->values.length);
      write_labels (&moments->labels, &moments->texts, moments->times.length, table, members,
                    prefix);
      json_array_add_object_element (array, table);
    }
  if (json_array_get_length (array) > 0)
    json_object_set_array_member (object, "moments", json_array_ref (array));
}
