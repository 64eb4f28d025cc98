/* "callgaze-cli series": how each function's cost grows with a value that each run has. */
#include "analysis/ranking/cg-search.h"
#include "base/cg-text.h"
#include "cli/cg-columns-text.h"
#include "cli/cg-command.h"
#include "cli/cg-csv.h"
#include "formats/document/cg-document-format.h"
#include "formats/io/cg-json.h"
#include "present/cg-growth-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_LIMIT 25
#define COLUMN_WIDTH 11
#define EXPONENT_WIDTH 13

typedef struct
{
  gboolean json;
  gboolean csv;
  int limit;
} Options;

static void
append_taken (GString *line, char *text, glong width)
{
  cg_append_right (line, text, width);
  g_free (text);
}

static void
print_curve (const CgGrowth *growth, const CgCurve *curve)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *name = curve->function != CG_NONE
                              ? cg_call_graph_dup_name (growth->figures->graph, curve->function)
                              : g_strdup (_ ("(total)"));

  for (gsize i = 0; i < growth->values.length; i++)
    append_taken (line,
                  cg_text_for_cost (cg_figures_get_event_type (growth->figures), curve->costs[i]),
                  COLUMN_WIDTH);
  append_taken (line, cg_text_for_share (cg_growth_get_forecast_share (growth, curve), FALSE),
                COLUMN_WIDTH);
  append_taken (line, cg_text_for_exponent (&curve->law), EXPONENT_WIDTH);
  cg_append_right (line, cg_text_get_fit (&curve->law), CG_AMOUNT_WIDTH);
  g_string_append_printf (line, " %s\n", name);
  cg_command_flush (line);
}

static void
print_text (const CgGrowth *growth, const GPtrArray *curves)
{
  const CgCurve *first = curves->len > 0 ? curves->pdata[0] : growth->curves.items;
  g_autofree char *event = cg_text_for_named_event (cg_figures_get_event_type (growth->figures));
  g_autofree char *headline = cg_growth_dup_headline (growth, first);
  g_autofree char *detail = cg_growth_dup_detail (growth, first);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, "%s\n%s.\n%s\n\n", event, headline, detail);
  for (gsize i = 0; i < growth->values.length; i++)
    append_taken (text, cg_text_for_value_title (growth->values.items[i]), COLUMN_WIDTH);
  append_taken (text, cg_text_for_value_title (cg_growth_get_horizon (growth)), COLUMN_WIDTH);
  cg_append_right (text, _ ("Exponent"), EXPONENT_WIDTH);
  cg_append_right (text, _ ("Fit"), CG_AMOUNT_WIDTH);
  g_string_append_printf (text, " %s\n", _ ("Function, by self cost"));
  cg_command_flush (text);
  print_curve (growth, &growth->total);
  for (guint i = 0; i < curves->len; i++)
    print_curve (growth, curves->pdata[i]);
}

static void
set_curve (JsonObject *object, const char *key, const CgGrowth *growth, const CgCurve *curve)
{
  JsonArray *costs = json_array_new ();

  for (gsize i = 0; i < growth->values.length; i++)
    json_array_add_element (costs, cg_json_for_cost (curve->costs[i]));
  json_object_set_array_member (object, key, costs);
  json_object_set_member (object, "exponent", cg_json_for_number (curve->law.exponent));
  json_object_set_member (object, "exponent_error", cg_json_for_number (curve->law.error));
  json_object_set_member (object, "r_squared", cg_json_for_number (curve->law.r_squared));
  json_object_set_string_member (object, "fit", cg_fit_get_name (curve->law.fit));
  json_object_set_member (object, "forecast", cg_json_for_number (round (curve->forecast)));
}

/* Takes ownership of @node. */
static void
print_node (const char *before, JsonNode *node)
{
  g_autoptr (GString) text = g_string_new (before);

  cg_json_append (text, node, 0);
  json_node_unref (node);
  cg_command_flush (text);
}

static void
print_json (const CgGrowth *growth, const GPtrArray *curves, CgProfile *profile)
{
  const CgSymbols *symbols = growth->figures->graph->symbols;
  CgEventType *type = cg_figures_get_event_type (growth->figures);
  g_autofree char *headline = cg_growth_dup_headline (growth, growth->curves.items);
  g_autoptr (GString) text = g_string_new (",\n\"functions\":[");
  JsonArray *values = json_array_new (), *n_runs = json_array_new ();
  JsonObject *event = json_object_new ();

  for (gsize i = 0; i < growth->values.length; i++)
    {
      json_array_add_element (values, cg_json_for_number (growth->values.items[i]));
      json_array_add_int_element (n_runs, growth->n_runs.items[i]);
    }
  json_object_set_string_member (event, "name", cg_event_type_get_name (type));
  json_object_set_string_member (event, "unit", cg_unit_names[cg_event_type_get_unit (type)]);
  json_object_set_member (event, "scale", cg_json_for_number (cg_event_type_get_scale (type)));
  set_curve (event, "total", growth, &growth->total);
  print_node ("{\n\"values\":", cg_json_take_array (values));
  print_node (",\n\"runs\":", cg_json_take_array (n_runs));
  print_node (",\n\"forecast_value\":", cg_json_for_number (cg_growth_get_horizon (growth)));
  print_node (",\n\"event\":", cg_json_take_object (event));
  print_node (",\n\"text\":", cg_json_for_text (headline));
  print_node (",\n\"warnings\":", cg_json_for_warnings (profile));
  cg_command_flush (text);
  for (guint i = 0; i < curves->len; i++)
    {
      const CgCurve *curve = curves->pdata[i];
      JsonObject *object = json_object_new ();

      json_object_set_member (object, "name",
                              cg_json_for_text (cg_symbols_get_name (symbols, curve->function)));
      json_object_set_member (object, "file",
                              cg_json_for_text (cg_symbols_get_file (symbols, curve->function)));
      json_object_set_member (object, "object",
                              cg_json_for_text (cg_symbols_get_object (symbols, curve->function)));
      set_curve (object, "self", growth, curve);
      json_object_set_member (object, "forecast_share",
                              cg_json_for_number (cg_growth_get_forecast_share (growth, curve)));
      print_node (i > 0 ? ",\n" : "\n", cg_json_take_object (object));
    }
  cg_command_flush (g_string_append (text, "\n]}\n"));
}

static void
print_csv (const CgGrowth *growth, const GPtrArray *curves)
{
  const CgSymbols *symbols = growth->figures->graph->symbols;
  g_autoptr (GString) row = g_string_new (
      "name,file,object,exponent,exponent_error,r_squared,fit,forecast,forecast_share,");
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < growth->values.length; i++)
    g_string_append_printf (
        row, "self_%s,", g_ascii_formatd (digits, sizeof digits, "%.15g", growth->values.items[i]));
  cg_csv_print_row (row);
  for (guint i = 0; i < curves->len; i++)
    {
      const CgCurve *curve = curves->pdata[i];

      cg_csv_append_text (row, cg_symbols_get_name (symbols, curve->function));
      cg_csv_append_text (row, cg_symbols_get_file (symbols, curve->function));
      cg_csv_append_text (row, cg_symbols_get_object (symbols, curve->function));
      cg_csv_append_real (row, curve->law.exponent);
      cg_csv_append_real (row, curve->law.error);
      cg_csv_append_real (row, curve->law.r_squared);
      cg_csv_append_word (row, cg_fit_get_name (curve->law.fit));
      cg_csv_append_real (row, curve->forecast);
      cg_csv_append_real (row, cg_growth_get_forecast_share (growth, curve));
      for (gsize column = 0; column < growth->values.length; column++)
        cg_csv_append_number (row, curve->costs[column]);
      cg_csv_print_row (row);
    }
}

/* Writes a document that opens as the window would show the series. */
static gboolean
save (const CgCommand *command, CgViewState *state, const CgGrowth *growth, GError **error)
{
  g_autoptr (CgTarget) first =
      cg_target_new_for_node (growth->figures->graph, growth->curves.items->function);
  g_autoptr (CgDocument) document = NULL;
  g_autoptr (GBytes) content = NULL;

  cg_growth_set_up_view (command->document->profile, state);
  cg_view_state_go_to (state, first);
  document = cg_document_revise (command->document, command->document->annotations, state);
  content = cg_document_write (document, NULL, error);
  return content != NULL && cg_command_write_output (command, content, document, error);
}

static gboolean
report (const CgCommand *command, const Options *options, GError **error)
{
  g_autoptr (CgViewState) state = cg_command_dup_state (command, error);
  g_autoptr (CgAnalysis) analysis =
      state != NULL ? cg_command_analyse (command, state, error) : NULL;
  g_autoptr (CgGrowth) growth =
      analysis != NULL ? cg_growth_new (cg_analysis_get_own (analysis)->figures, error) : NULL;
  g_autoptr (GPtrArray) curves = g_ptr_array_new ();
  g_autoptr (CgSearch) search = NULL;

  if (growth == NULL || (command->output != NULL && !save (command, state, growth, error)))
    return FALSE;
  search = cg_search_new (growth->figures->graph, state->search);
  for (gsize i = 0;
       i < growth->curves.length && (options->limit == 0 || curves->len < (guint) options->limit);
       i++)
    if (cg_search_matches (search, growth->curves.items[i].function))
      g_ptr_array_add (curves, &growth->curves.items[i]);
  if (options->json)
    print_json (growth, curves, analysis->profile);
  else
    (options->csv ? print_csv : print_text) (growth, curves);
  return TRUE;
}

/* Takes the values off the files. One file alone may have none, as a document has its own. */
static gboolean
split_values (CgCommand *command, GError **error)
{
  const guint n_files = g_strv_length (command->files);
  gboolean differ = FALSE;

  command->values = g_new (double, n_files);
  for (guint i = 0; i < n_files; i++)
    {
      const char *path = cg_growth_parse_argument (command->files[i], &command->values[i]);

      if (path == NULL && n_files == 1
          && (strchr (*command->files, '=') == NULL
              || g_file_test (*command->files, G_FILE_TEST_EXISTS)))
        {
          g_clear_pointer (&command->values, g_free);
          return TRUE;
        }
      if (path == NULL)
        return cg_command_fail (error,
                                _ ("“%s” is not VALUE=FILE, with a number above 0 as its value"),
                                command->files[i]);
      memmove (command->files[i], path, strlen (path) + 1);
      differ |= command->values[i] != command->values[0];
    }
  command->as_runs = TRUE;
  return differ
         || cg_command_fail (error, _ ("A series needs runs at two or more different values"));
}

gboolean
cg_series_main (int argc, char **argv, GError **error)
{
  static const char *const suffixes[] = { ".callgaze", NULL };
  g_auto (CgCommand) command = { 0 };
  Options options = { .limit = G_MININT };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options.csv, N_ ("Print the functions as CSV"), NULL },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &options.limit,
      N_ ("Print this many functions; 0 is all. Text has 25, JSON and CSV have all"), "N" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &command.output,
      N_ ("Save the series as a Callgaze document too"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  int format;

  if (!cg_command_parse (
          &command, argc, argv,
          _ ("Print how each function’s cost grows over runs of several sizes.\n"
             "Give each file, or folder of runs, as VALUE=FILE: 1000=a.out 2000=b.out 4000=c.out"),
          entries, error))
    return FALSE;
  if (options.json && options.csv)
    return cg_command_fail (error, _ ("--json and --csv exclude each other"));
  if (options.limit == G_MININT)
    options.limit = options.json || options.csv ? 0 : DEFAULT_LIMIT;
  if (options.limit < 0)
    return cg_command_fail (error, _ ("--limit cannot be negative"));
  return (command.output == NULL || cg_command_check_output (&command, suffixes, &format, error))
         && split_values (&command, error) && cg_command_load (&command, error)
         && report (&command, &options, error);
}
