/* The tables that all parts of a document share. */
#include "analysis/events/cg-derived-events.h"
#include "formats/document/cg-json-reading.h"
#include "formats/document/cg-profile-tables.h"
#include "formats/document/cg-times-tables.h"
#include "state/cg-view-state.h"

#include <glib/gi18n.h>

/* Each string's place in the index is fetched this far ahead. */
#define N_PREFETCHED_STRINGS 32

void
cg_table_read_mapped (CgTableReader *table, const char *key, const CgIdVector *map, CgIdVector *ids)
{
  if (table->n_rows > 0 && !cg_table_reader_has (table, key))
    cg_fault (&table->source->fault, _ ("“%s” has no column “%s”"), table->name, key);
  cg_table_read_ids (table, key, 0, map->length, ids);
  for (gsize i = 0; table->source->fault == NULL && i < ids->length; i++)
    ids->items[i] = map->items[ids->items[i]];
}

static void
read_event (CgTablesReader *self, JsonObject *object)
{
  GError **fault = &self->source.fault;
  CgProfile *profile = cg_builder_get_profile (self->builder);
  const char *name = cg_json_get_string (object, "name", "", fault);
  const char *description = cg_json_get_string (object, "description", NULL, fault);
  const char *formula = cg_json_get_string (object, "formula", NULL, fault);
  const int kind = cg_names_find (
      cg_event_kind_names,
      cg_json_get_string (object, "kind", formula != NULL ? "derived" : "summed", fault));
  const double scale = cg_json_get_number (object, "scale", 1, fault);
  CgEventType *event;

  if (*name == '\0' || cg_profile_find_event (profile, name) != CG_NONE
      || cg_builder_find_definition (self->builder, name) != NULL)
    cg_fault (fault, _ ("Every event needs a name of its own"));
  if (kind < 0 || scale <= 0 || (kind == CG_EVENT_DERIVED) != (formula != NULL))
    cg_fault (fault, _ ("The event “%s” has a bad kind, scale or formula"), name);
  if (*fault != NULL)
    return;
  cg_vector_push (&self->events,
                  formula == NULL ? cg_builder_add_event (self->builder, name) : CG_NONE);
  if (formula != NULL)
    {
      cg_builder_define_event (self->builder, name, formula, description);
      return;
    }
  event = cg_profile_get_event (profile, cg_vector_last (&self->events));
  /* Version 1.0 did not mark Go's levels, which their names give away. */
  if (kind == CG_EVENT_SUMMED
      && cg_json_get_boolean (object, "level", cg_event_type_get_kind (event) == CG_EVENT_LEVEL,
                              fault))
    cg_event_type_set_kind (event, CG_EVENT_LEVEL);
  else
    cg_event_type_set_kind (event, (CgEventKind) kind);
  cg_event_type_set_unit (
      event, (CgUnit) cg_json_get_choice (object, "unit", cg_unit_names, CG_UNIT_COUNT, fault),
      scale);
  if (description != NULL)
    cg_event_type_set_description (event, description);
}

static void
add_string (CgTablesReader *self, const char *text, gsize length, guint32 hash)
{
  const CgId id = cg_symbols_intern_hashed (self->source.symbols, text, length, hash);

  self->keeps_ids &= id == self->source.strings.length;
  cg_vector_push (&self->source.strings, id);
}

static void
read_strings (CgTablesReader *self, JsonNode *node)
{
  JsonArray *array = cg_json_holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;
  GBytes *member = node != NULL && array == NULL
                       ? cg_column_source_get_member (&self->source, node, "strings")
                       : NULL;
  gsize size = 0;
  const char *text = member != NULL ? g_bytes_get_data (member, &size) : NULL;

  for (guint i = 0; i < cg_json_count (array); i++)
    {
      g_autofree char *string =
          cg_json_dup_bytes (json_array_get_element (array, i), "strings", &self->source.fault);

      add_string (self, string, strlen (string), cg_hash_bytes (string, strlen (string)));
    }
  for (gsize start = 0; start < size && self->source.fault == NULL;)
    {
      gsize lengths[N_PREFETCHED_STRINGS], n = 0;
      guint32 hashes[N_PREFETCHED_STRINGS];

      for (gsize ahead = start; ahead < size && n < N_PREFETCHED_STRINGS; ahead += lengths[n++] + 1)
        {
          lengths[n] = strnlen (text + ahead, size - ahead);
          hashes[n] = cg_hash_bytes (text + ahead, lengths[n]);
          cg_symbols_prefetch (self->source.symbols, hashes[n]);
        }
      for (gsize i = 0; i < n; start += lengths[i++] + 1)
        add_string (self, text + start, lengths[i], hashes[i]);
      if (self->source.strings.length > CG_MAX_COSTS / 2)
        cg_fault (&self->source.fault,
                  _ ("The profile is past the limit of a billion names or stored costs"));
    }
}

static void
read_spellings (CgTablesReader *self, CgTableReader *table)
{
  g_auto (CgIdVector) bases = { 0 };
  g_auto (CgIdVector) nested = { 0 };

  cg_table_read_ids (table, "base", 0, table->n_rows, &bases);
  cg_table_read_ids (table, "nested", 0, 2, &nested);
  for (gsize i = 0; self->source.fault == NULL && i < table->n_rows; i++)
    if (bases.items[bases.items[i]] != bases.items[i]
        || cg_symbols_count_functions (self->source.symbols) != table->n_rows)
      cg_fault (&self->source.fault, _ ("The column “%s” of “%s” has a bad value at position %zu"),
                "base", table->name, i);
    else if (bases.items[i] != i)
      cg_symbols_set_canonical (self->source.symbols, (CgId) i, bases.items[i],
                                nested.items[i] != 0);
}

static void
read_definitions (CgTablesReader *self, CgTableReader *table)
{
  g_auto (CgIdVector) lines = { 0 };
  g_auto (CgIdVector) columns = { 0 };

  cg_table_read_ids (table, "line", 0, (guint64) G_MAXUINT32 + 1, &lines);
  cg_table_read_ids (table, "column", 0, (guint64) G_MAXUINT32 + 1, &columns);
  for (gsize i = 0; self->source.fault == NULL && i < table->n_rows; i++)
    if (lines.items[i] > 0 || columns.items[i] > 0)
      cg_symbols_set_definition (self->source.symbols, self->functions.items[i], lines.items[i],
                                 columns.items[i]);
}

static void
read_functions (CgTablesReader *self, JsonObject *object)
{
  CgTableReader table = cg_table_reader_open (&self->source, object, "functions");
  g_auto (CgIdVector) names = { 0 };
  g_auto (CgIdVector) files = { 0 };
  g_auto (CgIdVector) objects = { 0 };

  cg_table_read_texts (&table, "name", &names);
  cg_table_read_texts (&table, "file", &files);
  cg_table_read_texts (&table, "object", &objects);
  for (gsize i = 0; self->source.fault == NULL && i < table.n_rows; i++)
    {
      cg_vector_push (&self->functions,
                      cg_symbols_add_function (self->source.symbols, names.items[i], files.items[i],
                                               objects.items[i]));
      self->keeps_ids &= self->functions.items[i] == i;
    }
  if (cg_table_reader_has (&table, "line"))
    read_definitions (self, &table);
  if (cg_table_reader_has (&table, "base"))
    read_spellings (self, &table);
}

static void
read_builds (CgTablesReader *self, JsonObject *object)
{
  CgTableReader table = cg_table_reader_open (&self->source, object, "builds");
  g_auto (CgIdVector) objects = { 0 };
  g_auto (CgIdVector) build_ids = { 0 };

  cg_table_read_texts (&table, "object", &objects);
  cg_table_read_texts (&table, "build_id", &build_ids);
  for (gsize i = 0; self->source.fault == NULL && i < table.n_rows; i++)
    cg_symbols_add_build (self->source.symbols, (CgBuild){ objects.items[i], build_ids.items[i] });
}

static void
read_contexts (CgTablesReader *self, JsonObject *object)
{
  CgTableReader table = cg_table_reader_open (&self->source, object, "contexts");
  g_auto (CgIdVector) parents = { 0 };
  g_auto (CgIdVector) functions = { 0 };
  g_auto (CgIdVector) kinds = { 0 };
  g_auto (CgIdVector) files = { 0 };
  g_auto (CgIdVector) lines = { 0 };
  g_auto (CgCostVector) addresses = { 0 };

  cg_table_read_ids (&table, "parent", -1, CG_NONE, &parents);
  cg_table_read_mapped (&table, "function", &self->functions, &functions);
  cg_table_read_ids (&table, "kind", 0, CG_CONTEXT_LABELS + 1, &kinds);
  cg_table_read_texts (&table, "file", &files);
  cg_table_read_ids (&table, "line", -1, (guint64) G_MAXUINT32 + 1, &lines);
  cg_table_read_addresses (&table, "address", &addresses);
  for (gsize i = 0; self->source.fault == NULL && i < table.n_rows; i++)
    {
      const CgId parent = parents.items[i];
      const CgContext context = { .parent = parent < i ? self->contexts.items[parent] : CG_NONE,
                                  .function = functions.items[i],
                                  .file = files.items[i],
                                  .line = lines.items[i],
                                  .kind = kinds.items[i],
                                  .address =
                                      i < addresses.length ? (guint64) addresses.items[i] : 0 };

      if (parent >= i && parent != CG_NONE)
        cg_fault (&self->source.fault, _ ("Context %zu does not come after its parent"), i);
      else if (!cg_context_is_call (&context)
               && (parent == CG_NONE || functions.items[parent] != context.function))
        cg_fault (&self->source.fault,
                  _ ("Context %zu is a loop or statement outside its function"), i);
      cg_vector_push (&self->contexts, cg_builder_add_context (self->builder, &context));
    }
}

static void
read_warnings (CgTablesReader *self, JsonObject *object)
{
  GError **fault = &self->source.fault;
  JsonArray *warnings = cg_json_get_array (object, "warnings", fault);
  const gint64 n_in_all = cg_json_get_natural (object, "warning_count", 0, G_MAXINT64, fault);

  for (guint i = 0; i < cg_json_count (warnings); i++)
    {
      JsonObject *warning = cg_json_get_object_at (warnings, i, "warnings", fault);

      cg_builder_set_file (self->builder, cg_json_get_string (warning, "file", "", fault));
      cg_builder_warn (self->builder,
                       (guint64) cg_json_get_natural (warning, "line", 0, G_MAXINT64, fault), "%s",
                       cg_json_get_string (warning, "message", "", fault));
    }
  cg_builder_count_warnings (self->builder, (guint64) MAX (n_in_all - cg_json_count (warnings), 0));
  cg_builder_set_file (self->builder, "");
  if (cg_json_get_boolean (object, "damaged", FALSE, fault))
    cg_builder_set_damaged (self->builder);
}

static void
read_tables (CgTablesReader *self, JsonObject *object, GCancellable *cancellable)
{
  GError **fault = &self->source.fault;
  JsonArray *events = cg_json_get_array (object, "events", fault);
  JsonArray *parts = cg_json_get_array (object, "parts", fault);

  if (cg_json_count (events) == 0 || cg_json_count (parts) == 0)
    cg_fault (fault, _ ("The document has no profile with events and parts"));
  cg_builder_set_format (self->builder, cg_json_get_string (object, "format", "callgaze", fault));
  cg_builder_set_has_call_counts (self->builder,
                                  cg_json_get_boolean (object, "call_counts", TRUE, fault));
  for (guint i = 0; i < cg_json_count (events); i++)
    read_event (self, cg_json_get_object_at (events, i, "events", fault));
  read_warnings (self, object);
  read_strings (self, cg_json_get (object, "strings"));
  read_functions (self, object);
  read_builds (self, object);
  read_contexts (self, object);
  cg_times_read_axis (self, object);
  for (guint i = 0; i < cg_json_count (parts) && *fault == NULL
                    && !g_cancellable_set_error_if_cancelled (cancellable, fault);
       i++)
    cg_tables_read_part (self, cg_json_get_object_at (parts, i, "parts", fault));
}

CgProfile *
cg_profile_from_tables (JsonObject *object, GHashTable *members, const char *warning,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  CgTablesReader reader = { .source = { .members = members,
                                        .symbols = cg_builder_get_symbols (builder) },
                            .builder = builder,
                            .keeps_ids = TRUE };

  if (warning != NULL)
    cg_builder_warn (builder, 0, "%s", warning);
  read_tables (&reader, object, cancellable);
  cg_vector_clear (&reader.source.strings);
  cg_vector_clear (&reader.events);
  cg_vector_clear (&reader.functions);
  cg_vector_clear (&reader.contexts);
  if (reader.source.fault != NULL)
    {
      g_propagate_error (error, reader.source.fault);
      return NULL;
    }
  cg_derived_events_add (builder);
  return cg_builder_finish (builder, error);
}
