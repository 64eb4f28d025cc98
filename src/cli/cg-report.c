#include "cli/cg-report.h"

#include "analysis/trees/cg-trail.h"
#include "base/cg-sort.h"
#include "render/code/cg-compared-lines.h"

#include <glib/gi18n.h>

#define DEFAULT_LIMIT 25
#define DEFAULT_THRESHOLD_PERCENT 1
/* An estimated tree can have more rows than any disk holds. */
#define MAX_TREE_ROWS 5000000
#define MAX_TREE_EFFORT (3 * CG_TREE_LONG_EFFORT)

typedef struct
{
  gboolean json;
  gboolean csv;
  int limit;
  int sort;  /* negative: as the view has it */
  int shape; /* negative: no tree */
  gboolean hot_path;
  gboolean lines;
  gboolean calls;
  gboolean per_part;
  double threshold;
} Options;

void
cg_report_choose_rows (CgReport *report, gsize limit)
{
  const CgCallGraph *graph = report->analysis->graph;
  CgRanking *first = report->analysis->ranking;
  const gboolean needs_more =
      first->n_coming > 0 && (limit == 0 || limit + graph->n_cycles > first->rows.length);
  g_autoptr (CgRanking) ranking = needs_more ? cg_ranking_complete (first) : cg_ranking_ref (first);
  const CgIdVector *rows = &ranking->rows;

  for (gsize i = 0; i < rows->length && (limit == 0 || report->functions.length < limit); i++)
    if (!cg_call_graph_is_cycle (graph, rows->items[i]))
      cg_vector_push (&report->functions, rows->items[i]);
  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    if (report->analysis->figures->node_flags[cycle] & CG_NODE_ACTIVE)
      cg_vector_push (&report->cycles, cycle);
}

static void
choose_calls (CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  const CgCallGraph *graph = figures->graph;
  g_autofree CgCost *costs = g_new (CgCost, graph->n_calls);

  report->has_calls = TRUE;
  report->positions = g_new (CgId, graph->n_functions + 1);
  memset (report->positions, 0xff, graph->n_functions * sizeof (CgId));
  for (CgId i = 0; i < report->functions.length; i++)
    report->positions[report->functions.items[i]] = i;
  for (CgId call = 0; call < graph->n_calls; call++)
    if ((figures->call_flags[call] & CG_CALL_ACTIVE)
        && report->positions[graph->callers[call]] != CG_NONE
        && report->positions[graph->callees[call]] != CG_NONE)
      {
        cg_vector_push (&report->calls, call);
        costs[call] = cg_entry_for_call (figures, call, CG_CALLEES).row.inclusive;
      }
  cg_sort_by_cost (report->calls.items, report->calls.length, costs, FALSE);
}

CgEntry
cg_report_get_part_entry (const CgReport *report, gsize position, CgId part)
{
  const gsize n_parts = cg_profile_count_parts (report->analysis->profile);
  const CgPartCell cell = report->part_costs[position * n_parts + part];
  CgEntry entry =
      cg_entry_for_function (report->analysis->figures, report->functions.items[position]);

  entry.row.self = cell.self;
  entry.row.inclusive = cell.inclusive;
  entry.row.count = CG_COST_UNKNOWN;
  return entry;
}

static gboolean
choose_tree_rows (CgReportTree *rows, double least, GError **error)
{
  g_auto (CgIdVector) waiting = { 0 };

  cg_vector_push (&waiting, CG_TREE_ROOT);
  while (waiting.length > 0)
    {
      const CgId id = waiting.items[--waiting.length];
      CgId n_children;
      const CgId first = cg_tree_get_children (rows->tree, id, &n_children);

      cg_vector_push (&rows->ids, id);
      for (CgId i = n_children; i-- > 0;)
        if (cg_cost_weight (cg_tree_get_weight (rows->tree, first + i)) >= least)
          cg_vector_push (&waiting, first + i);
      if (rows->ids.length > MAX_TREE_ROWS || cg_tree_get_effort (rows->tree) > MAX_TREE_EFFORT)
        return cg_command_fail (
            error,
            _ ("The tree is too large to print. Raise --threshold, or add --collapse-recursion."));
    }
  return TRUE;
}

static void
choose_hot_path (CgReportTree *rows)
{
  CgId n_children;
  const CgId heaviest = cg_tree_get_children (rows->tree, CG_TREE_ROOT, &n_children);
  const gboolean has_roots = n_children > 0 && cg_tree_get_options (rows->tree).root == CG_NONE;

  for (CgId id = cg_tree_follow_hot_path (rows->tree, has_roots ? heaviest : CG_TREE_ROOT);
       id != CG_NONE; id = cg_tree_get_node (rows->tree, id).parent)
    cg_vector_push (&rows->ids, id);
  cg_sort_reverse (rows->ids.items, rows->ids.length);
  if (cg_tree_get_effort (rows->tree) > CG_TREE_LONG_EFFORT)
    g_printerr ("%s\n", _ ("The hot path may go further than it was followed."));
}

static gboolean
choose_trees (CgReport *report, const Options *options, gboolean has_function, GError **error)
{
  const CgAnalysis *analysis = report->analysis;

  const CgTreeOptions wanted = {
    .shape = (CgTreeShape) MAX (options->shape, CG_TREE_TOP_DOWN),
    .root = has_function ? cg_analysis_resolve (analysis, analysis->state->centre) : CG_NONE,
  };
  g_autoptr (CgPlaces) places =
      cg_places_new (analysis->figures, cg_places_flags_for_page (CG_PAGE_TREE, wanted.shape));
  g_autoptr (CgTree) tree = cg_tree_new (places, wanted);

  if (options->hot_path)
    {
      report->hot_path.tree = cg_tree_ref (tree);
      choose_hot_path (&report->hot_path);
    }
  if (options->shape < 0)
    return TRUE;
  report->tree.tree = cg_tree_ref (tree);
  return choose_tree_rows (&report->tree,
                           cg_cost_weight (cg_figures_get_weights (analysis->figures)->total)
                               * options->threshold / 100,
                           error);
}

void
cg_report_clear (CgReport *self)
{
  cg_vector_clear (&self->functions);
  cg_vector_clear (&self->cycles);
  cg_vector_clear (&self->calls);
  g_clear_pointer (&self->findings, cg_findings_unref);
  g_free (self->positions);
  g_free (self->part_costs);
  g_clear_pointer (&self->lines, cg_site_costs_unref);
  cg_vector_clear (&self->tree.ids);
  cg_vector_clear (&self->hot_path.ids);
  g_clear_pointer (&self->tree.tree, cg_tree_unref);
  g_clear_pointer (&self->hot_path.tree, cg_tree_unref);
}

/* Scripts read the lines of JSON as those of the profile alone, with or without a base. */
static CgSiteCosts *
list_lines (const CgCommand *command, const CgAnalysis *analysis, const Options *options)
{
  g_autoptr (CgDocument) shown =
      cg_document_revise (command->document, command->document->annotations, analysis->state);
  const CgOrigin origin = cg_command_get_origin (command, shown);

  return options->json || options->csv ? cg_hot_lines_new (analysis)
                                       : cg_hot_lines_new_compared (analysis, &origin);
}

static gboolean
print_report (const CgCommand *command, const Options *options, GError **error)
{
  g_autoptr (CgViewState) state = cg_command_dup_state (command, error);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_auto (CgReport) report = { .annotations = command->document->annotations };

  if (state == NULL)
    return FALSE;
  state->grouping = CG_GROUP_NONE;
  if (options->sort >= 0)
    state->sort = (CgSortKey) options->sort;
  report.analysis = analysis = cg_command_analyse (command, state, error);
  if (analysis == NULL)
    return FALSE;
  cg_command_warn_idle (options->sort >= 0 && analysis->figures->comparison != NULL, "--sort",
                        _ ("on a comparison"));
  cg_report_choose_rows (&report, (gsize) options->limit);
  if (options->per_part && analysis->figures->comparison != NULL)
    return cg_command_fail (error, _ ("--per-part takes one profile, without a base"));
  if (options->per_part)
    report.part_costs =
        cg_part_costs_tabulate (analysis->figures, report.functions.items, report.functions.length);
  report.findings = options->csv ? NULL : cg_findings_new (analysis, NULL);
  if (options->calls)
    choose_calls (&report);
  report.lines = options->lines ? list_lines (command, analysis, options) : NULL;
  if (options->lines && options->limit > 0)
    report.lines->rows.length = MIN (report.lines->rows.length, (gsize) options->limit);
  if ((options->shape >= 0 || options->hot_path)
      && !choose_trees (&report, options, command->function != NULL, error))
    return FALSE;
  (options->json  ? cg_report_print_json
   : options->csv ? cg_report_print_csv
                  : cg_report_print_text) (&report);
  return TRUE;
}

static void
print_rescued_notes (const CgAnnotations *annotations, const Options *options)
{
  if (options->json)
    {
      g_print ("{");
      cg_report_print_annotations_json (annotations, NULL);
      g_print ("}\n");
    }
  else if (!options->csv)
    cg_report_print_annotations_text (annotations, NULL);
}

static gboolean
check_options (const Options *options, gboolean has_function, GError **error)
{
  const gboolean has_tree = options->shape >= 0 || options->hot_path;

  if (options->csv && (options->json || has_tree))
    return cg_command_fail (error, _ ("--csv excludes --json, --tree and --hot-path"));
  if (options->csv && options->lines + options->calls + options->per_part > 1)
    return cg_command_fail (
        error, _ ("A CSV file holds one table: choose one of --lines, --calls and --per-part"));
  cg_command_warn_idle (options->threshold != DEFAULT_THRESHOLD_PERCENT && options->shape < 0,
                        "--threshold", _ ("without --tree"));
  if (options->limit < 0 || !(options->threshold >= 0))
    return cg_command_fail (error, _ ("--limit and --threshold cannot be negative"));
  if (has_function && (!has_tree || options->shape == CG_TREE_FLAT))
    return cg_command_fail (error,
                            _ ("--function needs --hot-path, or a top-down or bottom-up --tree"));
  return TRUE;
}

gboolean
cg_report_main (int argc, char **argv, GError **error)
{
  Options options = {
    .limit = DEFAULT_LIMIT, .sort = -1, .shape = -1, .threshold = DEFAULT_THRESHOLD_PERCENT
  };
  g_autofree char *sort = NULL;
  g_autofree char *shape = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &options.csv, N_ ("Print the functions as CSV"), NULL },
    { "limit", 'n', 0, G_OPTION_ARG_INT, &options.limit,
      N_ ("Print this many functions instead of 25; 0 is all"), "N" },
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort,
      N_ ("Order by inclusive, self, calls, name or location"), N_ ("KEY") },
    { "tree", 0, 0, G_OPTION_ARG_STRING, &shape, N_ ("Print the top-down, bottom-up or flat tree"),
      N_ ("SHAPE") },
    { "hot-path", 0, 0, G_OPTION_ARG_NONE, &options.hot_path, N_ ("Print the hot path"), NULL },
    { "lines", 0, 0, G_OPTION_ARG_NONE, &options.lines,
      N_ ("Print the most expensive source lines"), NULL },
    { "calls", 0, 0, G_OPTION_ARG_NONE, &options.calls,
      N_ ("Print the calls between the listed functions"), NULL },
    { "per-part", 0, 0, G_OPTION_ARG_NONE, &options.per_part,
      N_ ("Print each function’s costs in every part"), NULL },
    { "threshold", 0, 0, G_OPTION_ARG_DOUBLE, &options.threshold,
      N_ ("Leave out the tree’s rows below this share instead of 1"), N_ ("PERCENT") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (CgCommand) command = { 0 };

  if (!cg_command_parse (
          &command, argc, argv,
          _ ("Print the most expensive functions of a profile, its notes and its views."), entries,
          error)
      || !cg_command_choose ("--sort", sort, cg_sort_key_names, &options.sort, error)
      || !cg_command_choose ("--tree", shape, cg_tree_shape_names, &options.shape, error)
      || !check_options (&options, command.function != NULL, error))
    return FALSE;
  if (cg_command_load (&command, error))
    return print_report (&command, &options, error);
  if (command.document != NULL)
    print_rescued_notes (command.document->annotations, &options);
  return FALSE;
}
