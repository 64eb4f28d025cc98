/* One part of a document. */
#include "formats/document/cg-heap-tables.h"
#include "formats/document/cg-json-reading.h"
#include "formats/document/cg-times-tables.h"

#include <glib/gi18n.h>

static void
read_info (CgExecutionInfo *info, JsonObject *object, GError **fault)
{
  JsonArray *details = cg_json_get_array (object, "details", fault);

  for (CgInfoField field = 0; field < CG_N_INFO_FIELDS; field++)
    {
      const char *key = cg_info_fields[field].key;
      const char type = *cg_info_fields[field].type;
      gint64 integer;

      if (cg_json_get (object, key) == NULL)
        continue;
      if (type == 's')
        cg_execution_info_set (info, field,
                               g_variant_new_string (cg_json_get_string (object, key, "", fault)));
      else if (type == 'd')
        cg_execution_info_set (info, field,
                               g_variant_new_double (cg_json_get_number (object, key, 0, fault)));
      else if (cg_json_to_integer (cg_json_get (object, key), &integer))
        cg_execution_info_set (info, field, g_variant_new_int64 (integer));
      else
        cg_fault (fault, _ ("“%s” has a value of the wrong kind or size"), key);
    }
  for (guint i = 0; i < cg_json_count (details); i++)
    {
      JsonObject *detail = cg_json_get_object_at (details, i, "details", fault);

      cg_execution_info_add_detail (info, cg_json_get_string (detail, "label", "", fault),
                                    cg_json_get_string (detail, "text", "", fault));
    }
}

static void
read_columns (CgTablesReader *self, JsonObject *object, CgIdVector *columns)
{
  CgTableReader table = { &self->source, "parts", object, 0, FALSE };
  g_autofree guint8 *is_taken = g_new0 (guint8, self->events.length);

  if (cg_table_reader_has (&table, "events"))
    cg_table_read_mapped (&table, "events", &self->events, columns);
  else
    for (gsize i = 0; i < self->events.length; i++)
      if (self->events.items[i] != CG_NONE)
        cg_vector_push (columns, self->events.items[i]);
  for (gsize i = 0; self->source.fault == NULL && i < columns->length; i++)
    if (columns->items[i] == CG_NONE || is_taken[columns->items[i]]++ > 0)
      cg_fault (&self->source.fault, _ ("A part lists an event twice, or a derived one"));
}

static void
read_sites (CgTablesReader *self, JsonObject *object, CgByteVector *sites)
{
  JsonNode *node = cg_json_get (object, "sites");
  GBytes *member = JSON_NODE_HOLDS_ARRAY (node)
                       ? NULL
                       : cg_column_source_get_member (&self->source, node, "sites");
  CgTableReader table = { &self->source, "parts", object, 0, FALSE };
  g_auto (CgIdVector) bytes = { 0 };
  gsize size = 0;
  gconstpointer data = member != NULL ? g_bytes_get_data (member, &size) : NULL;

  /* Many parts may name one member, so its bytes count towards the limit each time. */
  self->source.n_values += size / sizeof (CgCost);
  if (size > 0)
    memcpy (cg_vector_extend (sites, size), data, size);
  if (member == NULL)
    cg_table_read_ids (&table, "sites", 0, G_MAXUINT8 + 1, &bytes);
  for (gsize i = 0; i < bytes.length; i++)
    cg_vector_push (sites, (guint8) bytes.items[i]);
}

/* The rows are taken as they are, and the sites are only checked when they are decoded. */
static void
read_packed (CgTablesReader *self, JsonObject *object, CgRecords *records)
{
  CgTableReader blocks = cg_table_reader_open (&self->source, object, "blocks");
  CgTableReader calls = cg_table_reader_open (&self->source, object, "calls");
  g_auto (CgIdVector) sizes = { 0 };
  guint64 start = 0;

  read_sites (self, object, &records->positions);
  cg_table_read_mapped (&blocks, "function", &self->functions, &records->block_functions);
  cg_table_read_narrow (&blocks, "costs", records->columns.length, &records->block_costs);
  cg_table_read_ids (&blocks, "size", 0, CG_NONE, &sizes);
  for (gsize i = 0; i < sizes.length; start += sizes.items[i++])
    cg_narrow_push (&records->block_starts, (gint64) start);
  if (start != records->positions.length)
    cg_fault (&self->source.fault,
              _ ("The sizes of a part’s blocks do not add up to that of its sites"));
  if (!self->keeps_ids)
    cg_fault (&self->source.fault, _ ("With packed sites, the first string must be empty, and no "
                                      "string or function may repeat"));

  cg_table_read_mapped (&calls, "caller", &self->functions, &records->callers);
  cg_table_read_mapped (&calls, "callee", &self->functions, &records->callees);
  cg_table_read_narrow (&calls, "count", 1, &records->call_counts);
  cg_table_read_narrow (&calls, "costs", records->columns.length, &records->call_costs);
}

/* Each row of blocks or of calls is one site, to be packed. */
static void
read_plain (CgTablesReader *self, JsonObject *object, CgSiteKind kind, gsize n_columns)
{
  CgTableReader table =
      cg_table_reader_open (&self->source, object, kind == CG_SITE_CALL ? "calls" : "blocks");
  CgBlockWriter *writer = cg_builder_get_block_writer (self->builder);
  const gboolean has_files = cg_table_reader_has (&table, "file");
  g_auto (CgIdVector) functions = { 0 };
  g_auto (CgIdVector) callees = { 0 };
  g_auto (CgIdVector) files = { 0 };
  g_auto (CgIdVector) lines = { 0 };
  g_auto (CgCostVector) addresses = { 0 };
  g_auto (CgCostVector) counts = { 0 };
  g_auto (CgCostVector) costs = { 0 };

  cg_table_read_mapped (&table, kind == CG_SITE_CALL ? "caller" : "function", &self->functions,
                        &functions);
  if (kind == CG_SITE_CALL)
    cg_table_read_mapped (&table, "callee", &self->functions, &callees);
  cg_table_read_texts (&table, "file", &files);
  cg_table_read_ids (&table, "line", 0, (guint64) G_MAXUINT32 + 1, &lines);
  cg_table_read_values (&table, "address", 1, &addresses);
  cg_table_read_values (&table, "count", 1, &counts);
  cg_table_read_values (&table, "costs", n_columns, &costs);
  for (gsize i = 0; self->source.fault == NULL && i < table.n_rows; i++)
    {
      const CgId function = functions.items[i];

      if (i == 0 || function != functions.items[i - 1])
        cg_block_writer_enter (writer, function);
      cg_block_writer_add (
          writer,
          &(CgSite){
              .kind = kind,
              .position = { (guint64) addresses.items[i],
                            has_files ? files.items[i]
                                      : self->source.symbols->functions.items[function].file,
                            lines.items[i] },
              .costs = costs.items + i * n_columns,
              .n_costs = (guint) n_columns,
              .target_function = kind == CG_SITE_CALL ? callees.items[i] : CG_NONE,
              .count = counts.items[i],
          });
    }
}

static void
read_context_costs (CgTablesReader *self, JsonObject *object, gsize n_columns)
{
  CgTableReader table = cg_table_reader_open (&self->source, object, "contexts");
  g_auto (CgIdVector) contexts = { 0 };
  g_auto (CgCostVector) counts = { 0 };
  g_auto (CgCostVector) costs = { 0 };

  cg_table_read_mapped (&table, "context", &self->contexts, &contexts);
  cg_table_read_values (&table, "count", 1, &counts);
  cg_table_read_values (&table, "costs", n_columns, &costs);
  for (gsize i = 0; self->source.fault == NULL && i < table.n_rows; i++)
    cg_builder_add_context_cost (self->builder, contexts.items[i], counts.items[i],
                                 costs.items + i * n_columns);
}

static void
read_stated_costs (CgTablesReader *self, JsonObject *object, CgRecords *records)
{
  CgTableReader table = cg_table_reader_open (&self->source, object, "inclusive");

  cg_table_read_mapped (&table, "function", &self->functions, &records->stated_functions);
  cg_table_read_values (&table, "costs", records->columns.length, &records->stated_costs);
  records->estimates_calls =
      cg_json_get_boolean (object, "estimated_calls", FALSE, &self->source.fault);
}

void
cg_tables_read_part (CgTablesReader *self, JsonObject *object)
{
  GError **fault = &self->source.fault;
  g_autofree char *label = g_strdup_printf (
      _ ("Part %u"), cg_profile_count_parts (cg_builder_get_profile (self->builder)) + 1);
  g_auto (CgIdVector) columns = { 0 };
  CgPart *part;

  read_columns (self, object, &columns);
  if (*fault != NULL)
    return;
  part = cg_builder_begin_part (self->builder, columns.items, columns.length);
  cg_part_set_label (part, cg_json_get_string (object, "label", label, fault));
  cg_part_set_process (part, cg_json_get_string (object, "process", "", fault));
  cg_part_set_selected (part, cg_json_get_boolean (object, "selected", TRUE, fault));
  read_info (cg_part_get_info (part), cg_json_get_object (object, "info", fault), fault);
  if (cg_json_get (object, "sites") != NULL)
    read_packed (self, object, cg_part_get_records (part));
  else
    {
      read_plain (self, object, CG_SITE_COST, columns.length);
      read_plain (self, object, CG_SITE_CALL, columns.length);
    }
  read_stated_costs (self, object, cg_part_get_records (part));
  read_context_costs (self, object, columns.length);
  cg_times_read_series (self, object, cg_part_get_records (part));
  cg_heap_tables_read (self, object);
  if (cg_json_get (object, "counters") != NULL)
    cg_table_read_values (&(CgTableReader){ &self->source, "parts", object, 1, TRUE }, "counters",
                          columns.length, &cg_part_get_records (part)->counters);
}
