#include "formats/perfsuite/cg-perfsuite.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "formats/io/cg-xml.h"
#include "formats/perfsuite/cg-perfsuite-run.h"
#include "model/cg-known-events.h"

#include <glib/gi18n.h>

#define MAX_EVENTS 1000

static const char *const reports[] = { "hwpcreport", "hwpcprofilereport", "resourcereport", NULL };
static const char *const wrappers[] = { "multihwpcreport", "multihwpcprofilereport", NULL };
static const char *const configurations[] = { "ps_hwpc_eventlist", "ps_hwpc_profile", "psmetrics",
                                              NULL };
static const char *const resource_counters[][2] = { { "major", "major_faults" },
                                                    { "minor", "minor_faults" },
                                                    { "swaps", "swaps" } };

/* Samples at a position, or without a function the value of a counter. */
typedef struct
{
  CgId function;
  CgPosition position;
  CgId column;
  CgCost count;
} Row;

typedef struct
{
  CgXmlReader xml;
  const CgReading *reading;
  CgSymbols *symbols;
  guint n_reports;

  /* The report that is being read. A part needs its events first, so its rows wait. */
  gboolean is_in_report;
  gboolean is_about_run; /* and not about its conversion */
  gboolean is_counting;
  CgPerfsuiteRun run;
  CgIdVector events;
  CG_VECTOR (Row) rows;

  char *event_name;
  CgCost period;
  CgId column; /* of that event's samples; CG_NONE until it has some */
  CgId module;
  CgId file;
  CgId function;
  guint64 offset;   /* where the module was loaded */
  guint base;       /* of its addresses */
  guint64 position; /* the line or address whose count comes next */
} Reader;

static gboolean
is (const char *element, const char *name)
{
  return g_str_equal (element, name);
}

/* An event that is counted in one report and sampled in another, or at another rate, is two. */
static CgId
find_column (Reader *self, const char *name, const char *description, const char *variant)
{
  CgBuilder *builder = self->reading->builder;
  CgProfile *profile = cg_builder_get_profile (builder);
  const CgId known = cg_profile_find_event (profile, name);
  const gboolean clashes =
      known != CG_NONE
      && g_strcmp0 (cg_event_type_get_description (cg_profile_get_event (profile, known)),
                    description)
             != 0;
  g_autofree char *own_name =
      clashes ? g_strdup_printf ("%s (%s)", name, variant) : g_strdup (name);
  const CgId event = cg_builder_add_event (builder, own_name);

  cg_event_type_set_description (cg_profile_get_event (profile, event), description);
  for (CgId column = 0; column < self->events.length; column++)
    if (self->events.items[column] == event)
      return column;
  cg_vector_push (&self->events, event);
  if (self->events.length > MAX_EVENTS)
    g_set_error (&self->xml.error, CG_ERROR, CG_ERROR_LIMIT,
                 _ ("A report has more than the limit of %d events"), MAX_EVENTS);
  return (CgId) self->events.length - 1;
}

static CgId
get_sample_column (Reader *self)
{
  const char *name = self->event_name != NULL ? self->event_name : "samples";

  if (self->column == CG_NONE)
    {
      const char *title = cg_known_event_lookup (name).title;
      g_autofree char *period = g_strdup_printf ("1/%" G_GINT64_FORMAT, self->period);
      /* Translators: samples of an event, such as "Samples: Cycles, 1/10000" */
      g_autofree char *description =
          g_strdup_printf (_ ("Samples: %s%s%s"), title != NULL ? title : name,
                           self->period > 0 ? ", " : "", self->period > 0 ? period : "");

      self->column = find_column (self, name, description, self->period > 0 ? period : "samples");
    }
  return self->column;
}

static void
warn_of_value (Reader *self, const char *element, const char *text)
{
  cg_builder_warn_of_damage (self->reading->builder, self->xml.line,
                             _ ("“%.60s” is no value for “%s”, and is left out"), text, element);
}

static gboolean
parse_count (Reader *self, const char *element, const char *text, CgCost *count)
{
  if (g_ascii_string_to_signed (text, 10, -CG_COST_MAX, CG_COST_MAX, count, NULL))
    return TRUE;
  warn_of_value (self, element, text);
  return FALSE;
}

static guint64
parse_position (Reader *self, const char *key, const char *text, guint base)
{
  guint64 position = 0;

  if (!g_ascii_string_to_unsigned (base == 16 && g_str_has_prefix (text, "0x") ? text + 2 : text,
                                   base, 0, G_MAXUINT64, &position, NULL))
    warn_of_value (self, key, text);
  return position;
}

/* psprocess writes "??" for what it could not resolve. */
static CgId
intern (const Reader *self, const char *text)
{
  return is (text, "??") ? CG_EMPTY_STRING : cg_symbols_intern (self->symbols, text, strlen (text));
}

static CgBinary *
find_module (Reader *self, const char *path)
{
  const CgExecutionInfo *info = self->run.info;
  g_autofree char *command = cg_execution_info_dup_text (info, CG_INFO_COMMAND);
  const gboolean is_executable =
      command != NULL && is (cg_text_get_basename (command), cg_text_get_basename (path));
  g_autofree char *md5 = is_executable ? cg_execution_info_dup_text (info, CG_INFO_MD5) : NULL;
  g_autoptr (GError) reason = NULL;
  CgBinary *binary =
      cg_binaries_find (self->reading->binaries, path, self->reading->folder, md5, &reason);

  if (reason != NULL)
    cg_builder_warn (self->reading->builder, 0, _ ("The addresses in %s have no names, because %s"),
                     path, reason->message);
  return binary;
}

static void
resolve_address (Reader *self, Row *row)
{
  g_autofree char *path = g_strdup (cg_symbols_get_string (self->symbols, self->module));
  CgBinary *binary = find_module (self, path);
  const gboolean is_relative =
      self->position >= self->offset && (binary == NULL || cg_binary_is_relocatable (binary));
  const guint64 address = self->position - (is_relative ? self->offset : 0);
  const CgCodeFrame place =
      binary != NULL ? cg_binary_look_up (binary, address) : (CgCodeFrame){ "", "", "", 0 };
  g_autofree char *name =
      *place.function != '\0'
          ? g_strdup (place.function)
          : g_strdup_printf ("%s+0x%" G_GINT64_MODIFIER "x", cg_text_get_basename (path), address);

  row->function = cg_symbols_add_function (self->symbols, intern (self, name),
                                           intern (self, place.function_file), self->module);
  row->position = (CgPosition){ address, intern (self, place.file), place.line };
}

static void
add_samples (Reader *self, const char *element, const char *text)
{
  Row row = { .position = { 0, self->file, (guint32) self->position } };

  if (!parse_count (self, element, text, &row.count) || row.count <= 0)
    return;
  if (is (element, "sample"))
    resolve_address (self, &row);
  else
    row.function =
        cg_symbols_add_function (self->symbols, self->function, self->file, self->module);
  row.column = get_sample_column (self);
  cg_vector_push (&self->rows, row);
}

static void
add_counter (Reader *self, const char *name, const char *text)
{
  Row row = { .function = CG_NONE };

  if (!parse_count (self, name, text, &row.count))
    return;
  row.column = find_column (self, name, NULL, "count");
  cg_vector_push (&self->rows, row);
}

static void
begin_report (Reader *self, const char *element)
{
  cg_perfsuite_run_clear (&self->run);
  cg_perfsuite_run_init (&self->run);
  self->is_in_report = TRUE;
  self->is_about_run = !is (element, "hwpcprofilereport");
  self->is_counting = FALSE;
  self->events.length = self->rows.length = 0;
  self->column = CG_NONE;
  self->module = self->file = self->function = CG_EMPTY_STRING;
}

static void
add_rows (const Reader *self, CgRecords *records)
{
  CgBlockWriter *writer = cg_builder_get_block_writer (self->reading->builder);
  g_autofree CgCost *costs = g_new0 (CgCost, self->events.length);

  for (gsize i = 0; i < self->rows.length; i++)
    {
      const Row *row = &self->rows.items[i];

      if (row->function == CG_NONE)
        {
          while (records->counters.length < self->events.length)
            cg_vector_push (&records->counters, 0);
          records->counters.items[row->column] = row->count;
          continue;
        }
      if (i == 0 || row->function != row[-1].function)
        cg_block_writer_enter (writer, row->function);
      costs[row->column] = row->count;
      cg_block_writer_add (
          writer,
          &(CgSite){ .position = row->position, .costs = costs, .n_costs = row->column + 1 });
      costs[row->column] = 0;
    }
}

static void
end_report (Reader *self)
{
  CgBuilder *builder = self->reading->builder;
  g_autofree char *label = cg_perfsuite_run_dup_label (&self->run);
  CgPart *part = cg_builder_begin_part (builder, self->events.items, self->events.length);

  if (label == NULL)
    label = g_strdup_printf (_ ("Report %u"),
                             cg_profile_count_parts (cg_builder_get_profile (builder)));
  cg_part_set_label (part, label);
  cg_part_take_info (part, g_steal_pointer (&self->run.info));
  add_rows (self, cg_part_get_records (part));
  cg_builder_end_part (builder);
  cg_builder_check_limits (builder, &self->xml.error);
  self->is_in_report = FALSE;
  self->n_reports++;
}

static void
start_in_report (Reader *self, const char *element, const char **attributes)
{
  if (is (element, "line"))
    self->position = parse_position (self, "lineno", cg_xml_get (attributes, "lineno", "0"), 10);
  else if (is (element, "sample"))
    self->position = parse_position (self, "pc", cg_xml_get (attributes, "pc", ""), self->base);
  else if (is (element, "function"))
    self->function = intern (self, cg_xml_get (attributes, "name", ""));
  else if (is (element, "file"))
    self->file = intern (self, cg_xml_get (attributes, "name", ""));
  else if (is (element, "module"))
    {
      self->module =
          intern (self, cg_xml_get (attributes, "file", cg_xml_get (attributes, "name", "")));
      self->offset = parse_position (self, "offset", cg_xml_get (attributes, "offset", "0"), 16);
    }
  else if (is (element, "samples"))
    self->base = is (cg_xml_get (attributes, "pcbase", "16"), "10") ? 10 : 16;
  else if (is (element, "hwpcevent") || is (element, "profileevent"))
    {
      g_free (self->event_name);
      self->event_name = g_strdup (cg_xml_get (attributes, "name", "count"));
      self->column = CG_NONE;
      self->period = 0;
    }
  else
    {
      self->is_about_run |= is (element, "executioninfo");
      self->is_counting |= is (element, "hwpceventdata");
      cg_perfsuite_run_start (&self->run, element, attributes);
    }
}

static void
on_start (gpointer data, const char *element, const char **attributes)
{
  Reader *self = data;

  if (g_strv_contains (reports, element))
    begin_report (self, element);
  else if (self->is_in_report)
    start_in_report (self, element, attributes);
  else if (g_strv_contains (configurations, element))
    g_set_error_literal (&self->xml.error, CG_ERROR, CG_ERROR_NO_DATA,
                         is (element, "psmetrics")
                             ? _ ("This PerfSuite file defines metrics, and holds no measurements. "
                                  "Open the report that psrun wrote.")
                             : _ ("This is a configuration file that tells psrun what to measure, "
                                  "and holds no measurements. Open the report that psrun wrote."));
}

static void
on_end (gpointer data, const char *element, const char *text)
{
  Reader *self = data;

  if (!self->is_in_report)
    return;
  if (is (element, "line") || is (element, "sample"))
    add_samples (self, element, text);
  else if (is (element, "module"))
    self->module = CG_EMPTY_STRING;
  else if (is (element, "hwpcevent") && self->is_counting)
    add_counter (self, self->event_name, text);
  else if (is (element, "period") || is (element, "threshold"))
    parse_count (self, element, text, &self->period);
  else if (is (element, "totalsamples"))
    get_sample_column (self);
  else if (g_strv_contains (reports, element))
    end_report (self);
  else if (self->is_about_run && !cg_perfsuite_run_end (&self->run, element, text))
    warn_of_value (self, element, text);
  for (gsize i = 0; i < G_N_ELEMENTS (resource_counters); i++)
    if (is (element, resource_counters[i][0]))
      add_counter (self, resource_counters[i][1], text);
}

gboolean
cg_perfsuite_recognise (const char *head, gsize length)
{
  return cg_xml_has_root (head, length, reports) || cg_xml_has_root (head, length, wrappers)
         || cg_xml_has_root (head, length, configurations);
}

gboolean
cg_perfsuite_read (const CgReading *reading, GError **error)
{
  Reader self = { .xml = { on_start, on_end, &self },
                  .reading = reading,
                  .symbols = cg_builder_get_symbols (reading->builder),
                  .base = 16 };
  g_autoptr (GError) failure = NULL;

  cg_builder_set_has_call_counts (reading->builder, FALSE);
  if (!cg_xml_read (&self.xml, reading->input, &failure)
      && g_error_matches (failure, CG_ERROR, CG_ERROR_DAMAGED)
      && self.n_reports + self.rows.length > 0)
    {
      if (self.is_in_report && self.rows.length > 0)
        end_report (&self);
      cg_builder_warn_of_damage (reading->builder, self.xml.line,
                                 _ ("%s. What follows is left out."), failure->message);
      g_clear_error (&failure);
      g_clear_error (&self.xml.error);
    }
  if (failure == NULL && self.n_reports == 0)
    g_set_error_literal (&failure, CG_ERROR, CG_ERROR_NO_DATA,
                         _ ("This PerfSuite file holds no reports"));
  cg_perfsuite_run_clear (&self.run);
  cg_vector_clear (&self.events);
  cg_vector_clear (&self.rows);
  g_free (self.event_name);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
