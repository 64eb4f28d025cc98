#include "formats/document/cg-json-reading.h"
#include "formats/document/cg-times-tables.h"

#include <glib/gi18n.h>

static void
fault_table (CgTableReader *table)
{
  cg_fault (&table->source->fault, _ ("A table of “%s” breaks the rules for times"), table->name);
}

static void
warn_of_kind (CgTablesReader *reader)
{
  cg_builder_warn (reader->builder, 0, "%s", _ ("Times of an unknown kind are left out"));
}

/* The table's check finds a sum that is past the range of times. */
static void
read_times (CgTableReader *table, CgTime start, CgCostVector *times)
{
  CgTime time = start;

  cg_table_read_values (table, "step", 1, times);
  for (gsize i = 0; table->source->fault == NULL && i < times->length; i++)
    times->items[i] = time = cg_cost_add (time, times->items[i]);
}

/* The column holds the texts themselves, or their offsets in the member "texts". */
static void
read_labels (CgTableReader *table, CgIdVector *offsets, CgTexts *texts)
{
  CgColumnSource *source = table->source;
  JsonNode *node = cg_json_get (table->object, "texts");
  GBytes *member = node != NULL ? cg_column_source_get_member (source, node, "texts") : NULL;
  gsize size = 0;
  gconstpointer bytes = member != NULL ? g_bytes_get_data (member, &size) : NULL;
  JsonArray *array =
      node == NULL ? cg_json_get_array (table->object, "label", &source->fault) : NULL;

  /* Many tables may name one member, so its bytes count towards the limit each time. */
  source->n_values += size / sizeof (CgCost);
  if (array == NULL)
    cg_table_read_ids (table, "label", 0, MAX (size, 1), offsets);
  if (size > 0 && source->fault == NULL)
    memcpy (cg_vector_extend (texts, size), bytes, size);
  for (guint i = 0; i < cg_json_count (array); i++)
    {
      g_autofree char *text =
          cg_json_dup_bytes (json_array_get_element (array, i), "label", &source->fault);

      cg_vector_push (offsets, cg_texts_add (texts, text, strlen (text)));
    }
}

static void
read_moments (CgTablesReader *reader, JsonObject *object)
{
  GError **fault = &reader->source.fault;
  CgTableReader table = { .source = &reader->source, .name = "moments", .object = object };
  const int kind = cg_json_get_choice (object, "kind", cg_moments_kind_names, -1, fault);
  g_autoptr (CgMoments) moments = NULL;

  if (kind < 0)
    {
      warn_of_kind (reader);
      return;
    }
  moments = cg_moments_new (
      (CgMomentsKind) kind, cg_json_get_string (object, "name", "", fault),
      (CgUnit) cg_json_get_choice (object, "unit", cg_unit_names, CG_UNIT_COUNT, fault));
  read_times (&table, reader->start, &moments->times);
  if (kind != CG_MOMENTS_COUNTER)
    read_labels (&table, &moments->labels, &moments->texts);
  else if (*fault == NULL)
    cg_table_read_numbers (&table, "value", cg_vector_extend (&moments->values, table.n_rows));
  if (*fault == NULL && !cg_moments_are_valid (moments))
    fault_table (&table);
  if (*fault == NULL)
    cg_builder_take_moments (reader->builder, g_steal_pointer (&moments));
}

void
cg_times_read_axis (CgTablesReader *reader, JsonObject *object)
{
  GError **fault = &reader->source.fault;
  JsonArray *moments = cg_json_get_array (object, "moments", fault);
  JsonNode *start = cg_json_get (object, "start");
  const CgTime duration = cg_json_get_natural (object, "duration", 0, G_MAXINT64, fault);

  if (start != NULL
      && (!cg_json_to_integer (start, &reader->start)
          || reader->start != cg_time_clamp (reader->start)))
    cg_fault (fault, _ ("“%s” has a value of the wrong kind or size"), "start");
  if (start != NULL && *fault == NULL)
    cg_builder_cover_times (reader->builder, reader->start, cg_cost_add (reader->start, duration));
  for (guint i = 0; i < cg_json_count (moments) && *fault == NULL; i++)
    read_moments (reader, cg_json_get_object_at (moments, i, "moments", fault));
}

/* Returns CG_NONE if the key is missing. The event must be one of the part's. */
static CgId
read_event (CgTablesReader *reader, CgTableReader *table, const char *key, const CgRecords *records)
{
  const gint64 position = cg_json_get_natural (
      table->object, key, -1, (gint64) reader->events.length - 1, &reader->source.fault);
  const CgId event = position >= 0 ? reader->events.items[position] : CG_NONE;

  if (position >= 0 && (event == CG_NONE || cg_records_find_column (records, event) == CG_NONE))
    fault_table (table);
  return event;
}

static void
read_nesting (CgTableReader *table, CgSeries *series)
{
  CgIdVector *parents = &series->parents;

  cg_table_read_ids (table, "inside", 0, CG_NONE, parents);
  for (CgId i = 0; table->source->fault == NULL && i < parents->length; i++)
    if (parents->items[i] > i)
      fault_table (table);
    else
      parents->items[i] = parents->items[i] > 0 ? i - parents->items[i] : CG_NONE;
  series->n_continued =
      (CgId) cg_json_get_natural (table->object, "continued", 0, G_MAXINT32, &table->source->fault);
  if (cg_table_reader_has (table, "label"))
    read_labels (table, &series->arguments, &series->texts);
}

static gboolean
is_valid (CgTablesReader *reader, const CgSeries *series)
{
  CgProfile *profile = cg_builder_get_profile (reader->builder);
  CgId n_contexts;

  cg_profile_get_contexts (profile, &n_contexts);
  return series->event != CG_NONE && series->event != series->count_event
         && (series->kind == CG_SERIES_SAMPLES
             || cg_event_type_get_unit (cg_profile_get_event (profile, series->event))
                    == CG_UNIT_SECONDS)
         && cg_series_is_valid (series, n_contexts);
}

void
cg_times_read_series (CgTablesReader *reader, JsonObject *part, const CgRecords *records)
{
  GError **fault = &reader->source.fault;
  JsonArray *array = cg_json_get_array (part, "series", fault);

  for (guint i = 0; i < cg_json_count (array) && *fault == NULL; i++)
    {
      CgTableReader table = { .source = &reader->source,
                              .name = "series",
                              .object = cg_json_get_object_at (array, i, "series", fault) };
      const int kind = cg_json_get_choice (table.object, "kind", cg_series_kind_names, -1, fault);
      g_autoptr (CgSeries) series = NULL;

      if (kind < 0)
        {
          warn_of_kind (reader);
          continue;
        }
      series = cg_series_new ((CgSeriesKind) kind, read_event (reader, &table, "event", records));
      series->count_event = read_event (reader, &table, "count_event", records);
      read_times (&table, reader->start, &series->times);
      cg_table_read_values (&table, "value", 1, &series->values);
      cg_table_read_mapped (&table, "context", &reader->contexts, &series->contexts);
      if (kind == CG_SERIES_INTERVALS)
        read_nesting (&table, series);
      if (*fault == NULL && !is_valid (reader, series))
        fault_table (&table);
      if (*fault == NULL)
        cg_builder_take_series (reader->builder, g_steal_pointer (&series));
    }
}
