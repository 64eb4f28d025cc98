#include "formats/document/cg-heap-tables.h"

#include "formats/document/cg-json-reading.h"

#include <glib/gi18n.h>

static JsonObject *
add_table (JsonObject *parent, const char *name)
{
  JsonObject *table = json_object_new ();

  json_object_set_object_member (parent, name, table);
  return table;
}

void
cg_heap_tables_write (const CgHeapLog *log, const char *part_prefix, JsonObject *part,
                      GHashTable *members)
{
  g_autofree char *prefix = g_strconcat (part_prefix, "heap/", NULL);
  JsonObject *heap, *blocks, *ticks;

  if (log == NULL)
    return;
  heap = add_table (part, "heap");
  json_object_set_string_member (heap, "kind", cg_heap_log_kind_names[log->kind]);
  json_object_set_string_member (heap, "axis", cg_axis_unit_names[log->axis_unit]);
  if (log->peak != CG_NONE)
    json_object_set_int_member (heap, "peak", log->peak);
  blocks = add_table (heap, "blocks");
  cg_column_write_vector (blocks, "size", members, prefix, &log->sizes);
  cg_column_write_vector (blocks, "context", members, prefix, &log->contexts);
  cg_column_write_vector (add_table (heap, "steps"), "step", members, prefix, &log->steps);
  ticks = add_table (heap, "ticks");
  cg_column_write_vector (ticks, "time", members, prefix, &log->times);
  cg_column_write_vector (ticks, "first", members, prefix, &log->first_steps);
  cg_column_write_vector (ticks, "height", members, prefix, &log->heights);
}

static void
read_columns (CgTablesReader *reader, JsonObject *heap, CgHeapLog *log)
{
  CgTableReader blocks = cg_table_reader_open (&reader->source, heap, "blocks");
  CgTableReader steps = cg_table_reader_open (&reader->source, heap, "steps");
  CgTableReader ticks = cg_table_reader_open (&reader->source, heap, "ticks");

  cg_table_read_values (&blocks, "size", 1, &log->sizes);
  cg_table_read_mapped (&blocks, "context", &reader->contexts, &log->contexts);
  cg_table_read_ids (&steps, "step", 0, 2 * (guint64) log->sizes.length, &log->steps);
  cg_table_read_values (&ticks, "time", 1, &log->times);
  cg_table_read_ids (&ticks, "first", 0, (guint64) log->steps.length + 1, &log->first_steps);
  cg_table_read_values (&ticks, "height", 1, &log->heights);
  log->peak = (CgId) cg_json_get_natural (heap, "peak", CG_NONE, G_MAXINT32, &reader->source.fault);
}

void
cg_heap_tables_read (CgTablesReader *reader, JsonObject *part)
{
  GError **fault = &reader->source.fault;
  JsonObject *heap = cg_json_get_object (part, "heap", fault);
  const int kind = cg_json_get_choice (heap, "kind", cg_heap_log_kind_names, -1, fault);
  const int axis_unit = cg_json_get_choice (heap, "axis", cg_axis_unit_names, -1, fault);
  g_autoptr (CgHeapLog) log = NULL;
  CgId n_contexts;

  if (heap == NULL || *fault != NULL)
    return;
  if (kind < 0 || axis_unit < 0)
    {
      cg_builder_warn (reader->builder, 0, _ ("Memory over time of an unknown kind is left out"));
      return;
    }
  log = cg_heap_log_new ((CgHeapLogKind) kind, (CgAxisUnit) axis_unit);
  read_columns (reader, heap, log);
  cg_profile_get_contexts (cg_builder_get_profile (reader->builder), &n_contexts);
  if (*fault == NULL && !cg_heap_log_is_valid (log, n_contexts))
    cg_fault (fault, _ ("A table of “%s” breaks the rules for times"), "heap");
  if (*fault != NULL)
    return;
  cg_heap_log_seal (log);
  cg_builder_share_heap_log (reader->builder, log);
}
