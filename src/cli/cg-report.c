#include "cli/cg-report.h"

#include <glib/gi18n.h>

#define DEFAULT_LIMIT 25

static void
choose_rows (CgReport *report, gsize limit)
{
  const CgCallGraph *graph = report->analysis->graph;
  const CgIdVector *rows = &report->analysis->listing->rows;

  for (gsize i = 0; i < rows->length && (limit == 0 || report->functions.length < limit); i++)
    if (!cg_call_graph_is_cycle (graph, rows->items[i]))
      cg_vector_push (&report->functions, rows->items[i]);
  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    if (report->analysis->figures->node_flags[cycle] & CG_NODE_ACTIVE)
      cg_vector_push (&report->cycles, cycle);
}

gboolean
cg_report_main (int argc, char **argv, GError **error)
{
  gboolean json = FALSE;
  gboolean csv = FALSE;
  int limit = DEFAULT_LIMIT;
  int sort = CG_SORT_INCLUSIVE;
  g_autofree char *sort_name = NULL;
  g_autofree char *search = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print the functions as CSV"), NULL },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
      N_ ("Print this many functions instead of 25; 0 is all"), "N" },
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort_name,
      N_ ("Order by inclusive, self, calls, name or location"), N_ ("KEY") },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &search, N_ ("Print only the functions that match"),
      N_ ("WORDS") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (CgCommand) command = { 0 };
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  CgReport report = { 0 };

  if (!cg_command_parse (&command, argc, argv,
                         _ ("Print the most expensive functions of a profile."), entries, TRUE,
                         error)
      || !cg_command_choose ("--sort", sort_name, cg_sort_key_names, &sort, error))
    return FALSE;
  if (json && csv)
    return cg_command_fail (error, _ ("--json and --csv exclude each other"));
  if (limit < 0)
    return cg_command_fail (error, _ ("--limit cannot be negative"));

  state->sort = (CgSortKey) sort;
  g_free (state->search);
  state->search = g_utf8_make_valid (search != NULL ? search : "", -1);
  if (!cg_command_load (&command, error))
    return FALSE;
  report.analysis = analysis = cg_command_analyse (&command, state, error);
  if (analysis == NULL)
    return FALSE;

  choose_rows (&report, (gsize) limit);
  (json ? cg_report_print_json : csv ? cg_report_print_csv : cg_report_print_text) (&report);
  cg_vector_clear (&report.functions);
  cg_vector_clear (&report.cycles);
  return TRUE;
}
