#include "formats/document/cg-columns.h"
#include "formats/document/cg-heap-tables.h"
#include "formats/document/cg-profile-tables.h"
#include "formats/document/cg-times-tables.h"
#include "formats/io/cg-json.h"

#define write_field(table, key, members, prefix, rows, field, n_rows)                              \
  cg_column_write (table, key, members, prefix, &(rows)->field, sizeof (rows)->field,              \
                   sizeof *(rows), n_rows)

static JsonArray *
write_events (CgProfile *profile)
{
  JsonArray *array = json_array_new ();

  for (CgId id = 0; id < cg_profile_count_events (profile); id++)
    {
      CgEventType *event = cg_profile_get_event (profile, id);
      const CgEventKind kind = cg_event_type_get_kind (event);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "name", cg_event_type_get_name (event));
      /* Readers of version 1.0 refuse a kind that they do not know. */
      json_object_set_string_member (
          object, "kind", cg_event_kind_names[kind == CG_EVENT_LEVEL ? CG_EVENT_SUMMED : kind]);
      if (kind == CG_EVENT_LEVEL)
        json_object_set_boolean_member (object, "level", TRUE);
      json_object_set_string_member (object, "unit", cg_unit_names[cg_event_type_get_unit (event)]);
      json_object_set_double_member (object, "scale", cg_event_type_get_scale (event));
      if (cg_event_type_get_description (event) != NULL)
        json_object_set_string_member (object, "description",
                                       cg_event_type_get_description (event));
      if (cg_event_type_get_formula (event) != NULL)
        json_object_set_string_member (object, "formula", cg_event_type_get_formula (event));
      json_array_add_object_element (array, object);
    }
  return array;
}

static JsonObject *
add_table (JsonObject *parent, const char *name)
{
  JsonObject *table = json_object_new ();

  json_object_set_object_member (parent, name, table);
  return table;
}

static void
write_definitions (const CgSymbols *symbols, JsonObject *table, GHashTable *members)
{
  const gsize n_rows = symbols->functions.length;
  g_autofree gint64 *lines = g_new0 (gint64, n_rows);
  g_autofree gint64 *columns = g_new0 (gint64, n_rows);

  for (gsize i = 0; i < symbols->definitions.length; i++)
    {
      lines[i] = (gint64) (symbols->definitions.items[i] >> 32);
      columns[i] = (guint32) symbols->definitions.items[i];
    }
  cg_column_write (table, "line", members, "functions/", lines, sizeof *lines, sizeof *lines,
                   n_rows);
  cg_column_write (table, "column", members, "functions/", columns, sizeof *columns,
                   sizeof *columns, n_rows);
}

static void
write_symbols (const CgSymbols *symbols, JsonObject *object, GHashTable *members)
{
  const CgSymbol *rows = symbols->functions.items;
  const gsize n_rows = symbols->functions.length;
  JsonObject *table;

  cg_column_write_bytes (object, "strings", members, "", symbols->text.items, symbols->text.length);
  if (symbols->builds.length > 0)
    {
      table = add_table (object, "builds");
      write_field (table, "object", members, "builds/", symbols->builds.items, object,
                   symbols->builds.length);
      write_field (table, "build_id", members, "builds/", symbols->builds.items, build_id,
                   symbols->builds.length);
    }
  if (n_rows == 0)
    return;
  table = add_table (object, "functions");
  write_field (table, "name", members, "functions/", rows, name, n_rows);
  write_field (table, "file", members, "functions/", rows, file, n_rows);
  write_field (table, "object", members, "functions/", rows, object, n_rows);
  if (symbols->definitions.length > 0)
    write_definitions (symbols, table, members);
  if (symbols->has_spellings)
    {
      write_field (table, "base", members, "functions/", rows, canonical, n_rows);
      cg_column_write_vector (table, "nested", members, "functions/", &symbols->nested);
    }
}

static void
write_contexts (CgProfile *profile, JsonObject *object, GHashTable *members)
{
  CgId n_rows;
  const CgContext *rows = cg_profile_get_contexts (profile, &n_rows);
  JsonObject *table;

  if (n_rows == 0)
    return;
  table = add_table (object, "contexts");
  write_field (table, "parent", members, "contexts/", rows, parent, n_rows);
  write_field (table, "function", members, "contexts/", rows, function, n_rows);
  write_field (table, "kind", members, "contexts/", rows, kind, n_rows);
  write_field (table, "file", members, "contexts/", rows, file, n_rows);
  write_field (table, "line", members, "contexts/", rows, line, n_rows);
  for (CgId i = 0; i < n_rows; i++)
    if (rows[i].address != 0)
      {
        write_field (table, "address", members, "contexts/", rows, address, n_rows);
        break;
      }
}

static void
write_records (const CgRecords *records, const char *part, JsonObject *object, GHashTable *members)
{
  g_autofree char *blocks = g_strconcat (part, "blocks/", NULL);
  g_autofree char *calls = g_strconcat (part, "calls/", NULL);
  g_autofree char *stated = g_strconcat (part, "inclusive/", NULL);
  g_autofree char *contexts = g_strconcat (part, "contexts/", NULL);
  JsonObject *table;

  cg_column_write_bytes (object, "sites", members, part, records->positions.items,
                         records->positions.length);
  if (records->block_functions.length > 0)
    {
      g_autofree gint64 *sizes = g_new (gint64, records->block_functions.length);

      for (gsize i = 0; i < records->block_functions.length; i++)
        sizes[i] = (gint64) cg_records_get_block_end (records, i)
                   - cg_narrow_get (&records->block_starts, i);
      table = add_table (object, "blocks");
      cg_column_write_vector (table, "function", members, blocks, &records->block_functions);
      cg_column_write_narrow (table, "costs", members, blocks, &records->block_costs);
      cg_column_write (table, "size", members, blocks, sizes, sizeof *sizes, sizeof *sizes,
                       records->block_functions.length);
    }
  if (records->callers.length > 0)
    {
      table = add_table (object, "calls");
      cg_column_write_vector (table, "caller", members, calls, &records->callers);
      cg_column_write_vector (table, "callee", members, calls, &records->callees);
      cg_column_write_narrow (table, "count", members, calls, &records->call_counts);
      cg_column_write_narrow (table, "costs", members, calls, &records->call_costs);
    }
  if (records->estimates_calls)
    json_object_set_boolean_member (object, "estimated_calls", TRUE);
  if (records->stated_functions.length > 0)
    {
      table = add_table (object, "inclusive");
      cg_column_write_vector (table, "function", members, stated, &records->stated_functions);
      cg_column_write_vector (table, "costs", members, stated, &records->stated_costs);
    }
  if (records->contexts.length > 0)
    {
      table = add_table (object, "contexts");
      cg_column_write_vector (table, "context", members, contexts, &records->contexts);
      cg_column_write_vector (table, "count", members, contexts, &records->context_counts);
      cg_column_write_vector (table, "costs", members, contexts, &records->context_costs);
    }
}

static JsonObject *
write_part (CgPart *part, guint number, CgTime start, GHashTable *members)
{
  const CgRecords *records = cg_part_get_records (part);
  JsonObject *object = json_object_new ();
  JsonArray *events = json_array_new ();
  g_autofree char *prefix = g_strdup_printf ("parts/%u/", number);

  json_object_set_string_member (object, "label", cg_part_get_label (part));
  if (*cg_part_get_process (part) != '\0')
    json_object_set_string_member (object, "process", cg_part_get_process (part));
  json_object_set_boolean_member (object, "selected", cg_part_get_selected (part));
  json_object_set_member (object, "info", cg_json_for_info (cg_part_get_info (part)));
  for (gsize i = 0; i < records->columns.length; i++)
    json_array_add_int_element (events, records->columns.items[i]);
  json_object_set_array_member (object, "events", events);
  if (records->counters.length > 0)
    {
      JsonArray *counters = json_array_new ();

      for (gsize i = 0; i < records->counters.length; i++)
        json_array_add_int_element (counters, records->counters.items[i]);
      json_object_set_array_member (object, "counters", counters);
    }
  write_records (records, prefix, object, members);
  cg_times_write_series (records, start, prefix, object, members);
  cg_heap_tables_write (records->heap_log, prefix, object, members);
  return object;
}

JsonObject *
cg_profile_to_tables (CgProfile *profile, GHashTable *members)
{
  JsonObject *object = json_object_new ();
  JsonArray *parts = json_array_new ();

  json_object_set_string_member (object, "format", cg_profile_get_format (profile));
  json_object_set_boolean_member (object, "call_counts", cg_profile_has_call_counts (profile));
  json_object_set_array_member (object, "events", write_events (profile));
  write_symbols (cg_profile_get_symbols (profile), object, members);
  write_contexts (profile, object, members);
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    json_array_add_object_element (parts, write_part (cg_profile_get_part (profile, part), part + 1,
                                                      cg_profile_get_start (profile), members));
  json_object_set_array_member (object, "parts", parts);
  cg_times_write_axis (profile, object, members);
  if (cg_profile_is_damaged (profile))
    json_object_set_boolean_member (object, "damaged", TRUE);
  json_object_set_member (object, "warnings", cg_json_for_warnings (profile));
  json_object_set_int_member (object, "warning_count",
                              (gint64) cg_profile_count_warnings (profile));
  return object;
}
