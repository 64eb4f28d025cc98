/* The report is printed member by member, so that a million functions never become one JSON tree.
 */
#include "cli/cg-report.h"

#include <math.h>

#include "analysis/compare/cg-carry-over.h"
#include "analysis/costs/cg-propagation.h"
#include "analysis/events/cg-metrics.h"
#include "formats/document/cg-annotations-json.h"
#include "formats/io/cg-json.h"
#include "present/cg-column.h"
#include "present/cg-finding-text.h"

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
print_text (const char *literal)
{
  g_autoptr (GString) text = g_string_new (literal);

  cg_command_flush (text);
}

static JsonNode *
describe_event (const CgFigures *figures, CgId id, const CgCostArray *totals)
{
  CgEventType *event = cg_profile_get_event (figures->graph->profile, id);
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", cg_event_type_get_name (event));
  json_object_set_string_member (object, "title", cg_event_type_get_title (event));
  json_object_set_string_member (object, "kind",
                                 cg_event_kind_names[cg_event_type_get_kind (event)]);
  json_object_set_string_member (object, "unit", cg_unit_names[cg_event_type_get_unit (event)]);
  json_object_set_member (object, "scale", cg_json_for_number (cg_event_type_get_scale (event)));
  json_object_set_member (object, "total", cg_json_for_cost (totals->costs[id]));
  if (cg_event_type_get_formula (event) != NULL)
    json_object_set_string_member (object, "formula", cg_event_type_get_formula (event));
  return cg_json_take_object (object);
}

static void
set_verdict (JsonObject *event, const CgFigures *figures)
{
  const CgNoise *noise = figures->comparison->noise;
  const char *verdict = cg_verdict_get_name (cg_figures_get_total_pair (figures).verdict);
  const double to_shares =
      noise->by_share
          ? (double) figures->total / (double) figures->comparison->sides[CG_BEFORE].total
          : 1;

  json_object_set_member (event, "p", cg_json_for_number (cg_noise_get_total_p (noise)));
  json_object_set_member (event, "verdict",
                          verdict != NULL ? cg_json_for_text (verdict)
                                          : json_node_new (JSON_NODE_NULL));
  json_object_set_member (event, "margin", cg_json_for_number (noise->of_total.margins[CG_AFTER]));
  json_object_set_member (event, "base_margin",
                          cg_json_for_number (to_shares * noise->of_total.margins[CG_BEFORE]));
  json_object_set_int_member (event, "runs", noise->n_runs[CG_AFTER]);
  json_object_set_int_member (event, "base_runs", noise->n_runs[CG_BEFORE]);
}

static void
print_events (const CgAnalysis *analysis)
{
  const CgFigures *own = cg_analysis_get_own (analysis)->figures;
  const CgComparison *comparison = analysis->figures->comparison;
  g_autoptr (CgCostArray) totals = cg_figures_compute_totals (own);
  JsonNode *chosen = describe_event (analysis->figures, own->event, totals);
  JsonArray *events = json_array_new ();

  for (CgId event = 0; event < totals->length; event++)
    json_array_add_element (events, describe_event (own, event, totals));
  if (comparison != NULL)
    {
      json_object_set_member (json_node_get_object (chosen), "total",
                              cg_json_for_cost (analysis->figures->total));
      json_object_set_member (json_node_get_object (chosen), "base_total",
                              cg_json_for_cost (comparison->before->total));
    }
  if (cg_figures_have_runs (analysis->figures))
    set_verdict (json_node_get_object (chosen), analysis->figures);
  print_node (",\n\"event\":", chosen);
  print_node (",\n\"events\":", cg_json_take_array (events));
}

static JsonNode *
describe_metrics (const CgFigures *figures)
{
  g_autoptr (GArray) metrics = cg_metrics_compute (figures);
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < metrics->len; i++)
    {
      const CgMetric *metric = &g_array_index (metrics, CgMetric, i);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "name", metric->name);
      json_object_set_string_member (object, "title", metric->title);
      json_object_set_member (object, "value", cg_json_for_number (metric->value));
      json_array_add_object_element (array, object);
    }
  return cg_json_take_array (array);
}

static JsonNode *
describe_parts (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  JsonArray *parts = json_array_new ();

  for (CgId id = 0; id < cg_profile_count_parts (profile); id++)
    {
      CgPart *part = cg_profile_get_part (profile, id);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "label", cg_part_get_label (part));
      json_object_set_boolean_member (object, "selected", cg_figures_has_part (figures, id));
      json_object_set_member (object, "info", cg_json_for_info (cg_part_get_info (part)));
      json_array_add_object_element (parts, object);
    }
  return cg_json_take_array (parts);
}

static void
set_columns (JsonObject *object, const GPtrArray *columns, const CgEntry *entry)
{
  for (guint i = 0; i < columns->len; i++)
    {
      const CgColumn *column = columns->pdata[i];
      const char *bytes = column->get_bytes != NULL ? column->get_bytes (entry) : NULL;

      if (column->format == CG_FORMAT_REAL)
        json_object_set_member (object, column->key, cg_json_for_number (column->get_real (entry)));
      else if (bytes != NULL)
        json_object_set_member (object, column->key, cg_json_for_text (bytes));
      else if (cg_column_is_text (column))
        json_object_set_null_member (object, column->key);
      else if (column->format == CG_FORMAT_FLAG)
        json_object_set_boolean_member (object, column->key, column->get_number (entry) != 0);
      else
        json_object_set_member (object, column->key, cg_json_for_cost (column->get_number (entry)));
    }
}

static void
set_identity (JsonObject *object, const CgSymbols *symbols, CgId function)
{
  json_object_set_member (object, "name",
                          cg_json_for_text (cg_symbols_get_name (symbols, function)));
  json_object_set_member (object, "file",
                          cg_json_for_text (cg_symbols_get_file (symbols, function)));
  json_object_set_member (object, "object",
                          cg_json_for_text (cg_symbols_get_object (symbols, function)));
}

static JsonArray *
describe_part_costs (const CgReport *report, gsize position)
{
  JsonArray *parts = json_array_new ();

  for (CgId part = 0; part < cg_profile_count_parts (report->analysis->profile); part++)
    {
      const CgEntry entry = cg_report_get_part_entry (report, position, part);
      JsonObject *object = json_object_new ();

      json_object_set_member (object, "self", cg_json_for_cost (entry.row.self));
      json_object_set_member (object, "inclusive", cg_json_for_cost (entry.row.inclusive));
      json_array_add_object_element (parts, object);
    }
  return parts;
}

static void
print_functions (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  g_autoptr (GPtrArray) columns = cg_columns_list (CG_TABLE_FUNCTION_RECORDS, figures);

  print_text (",\n\"functions\":[");
  for (gsize i = 0; i < report->functions.length; i++)
    {
      const CgEntry entry =
          cg_entry_for_ranked (report->analysis->ranking, report->functions.items[i]);
      JsonObject *object = json_object_new ();

      set_columns (object, columns, &entry);
      if (report->part_costs != NULL)
        json_object_set_array_member (object, "parts", describe_part_costs (report, i));
      print_node (i > 0 ? ",\n" : "\n", cg_json_take_object (object));
    }
  print_text ("]");
}

static void
print_cycles (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  g_autoptr (GPtrArray) columns = cg_columns_list (CG_TABLE_CYCLE_RECORDS, figures);

  print_text (",\n\"cycles\":[");
  for (gsize i = 0; i < report->cycles.length; i++)
    {
      const CgEntry entry =
          cg_entry_for_ranked (report->analysis->ranking, report->cycles.items[i]);
      JsonObject *object = json_object_new ();
      JsonArray *names = json_array_new ();
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (figures->graph, &entry.row.node, &n_members);

      for (CgId member = 0; member < n_members; member++)
        json_array_add_element (names, cg_json_for_text (cg_symbols_get_name (
                                           figures->graph->symbols, members[member])));
      json_object_set_int_member (object, "number",
                                  cg_call_graph_get_cycle_number (figures->graph, entry.row.node));
      json_object_set_array_member (object, "members", names);
      set_columns (object, columns, &entry);
      print_node (i > 0 ? ",\n" : "\n", cg_json_take_object (object));
    }
  print_text ("]");
}

static void
print_calls (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;

  print_text (",\n\"calls\":[");
  for (gsize i = 0; i < report->calls.length; i++)
    {
      const CgId call = report->calls.items[i];
      const CgEntry entry = cg_entry_for_call (figures, call, CG_CALLEES);
      JsonObject *object = json_object_new ();

      json_object_set_int_member (object, "caller",
                                  report->positions[figures->graph->callers[call]]);
      json_object_set_int_member (object, "callee", report->positions[entry.row.node]);
      json_object_set_member (object, "count", cg_json_for_cost (entry.row.count));
      json_object_set_member (object, "inclusive", cg_json_for_cost (entry.row.inclusive));
      print_node (i > 0 ? ",\n" : "\n", cg_json_take_object (object));
    }
  print_text ("]");
}

static JsonNode *
describe_row (const CgTree *tree, CgId id)
{
  static const char *const kinds[] = { "frame", "inlined", "loop",   "statement", "fragment",
                                       "cycle", "profile", "object", "file" };
  const CgCallGraph *graph = cg_tree_get_places (tree)->figures->graph;
  const CgTreeNode node = cg_tree_get_node (tree, id);
  const gboolean is_cycle =
      node.row.node != CG_NONE && cg_call_graph_is_cycle (graph, node.row.node);
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "depth", node.depth);
  json_object_set_string_member (object, "kind",
                                 kinds[is_cycle ? CG_ROW_CYCLE_PART : node.row.kind]);
  if (is_cycle)
    json_object_set_int_member (object, "cycle",
                                cg_call_graph_get_cycle_number (graph, node.row.node));
  else if (node.row.node != CG_NONE)
    set_identity (object, graph->symbols, node.row.node);
  else
    json_object_set_member (
        object, "name", cg_json_for_text (cg_symbols_get_string (graph->symbols, node.row.file)));
  if (node.row.line > 0)
    json_object_set_int_member (object, "line", node.row.line);
  json_object_set_member (object, "self", cg_json_for_cost (node.row.self));
  json_object_set_member (object, "inclusive", cg_json_for_cost (node.row.inclusive));
  json_object_set_member (object, "calls", cg_json_for_cost (node.row.count));
  return cg_json_take_object (object);
}

static void
print_tree (const char *key, const CgReportTree *rows)
{
  if (rows->tree == NULL)
    return;
  print_node (key, cg_json_for_text (cg_tree_shape_names[cg_tree_get_options (rows->tree).shape]));
  print_text (cg_tree_get_places (rows->tree)->estimated ? ",\"estimated\":true,\"rows\":["
                                                         : ",\"estimated\":false,\"rows\":[");
  for (gsize i = 0; i < rows->ids.length; i++)
    print_node (i > 0 ? ",\n" : "\n", describe_row (rows->tree, rows->ids.items[i]));
  print_text ("]}");
}

static void
print_lines (const CgSiteCosts *lines)
{
  const CgSymbols *symbols = lines->figures->graph->symbols;

  print_text (",\n\"lines\":[");
  for (gsize i = 0; i < lines->rows.length; i++)
    {
      const CgSiteCost *site = &lines->rows.items[i];
      JsonObject *object = json_object_new ();

      json_object_set_member (
          object, "file", cg_json_for_text (cg_symbols_get_string (symbols, site->position.file)));
      json_object_set_int_member (object, "line", site->position.line);
      json_object_set_member (object, "function",
                              cg_json_for_text (cg_symbols_get_name (symbols, site->function)));
      json_object_set_member (object, "self", cg_json_for_cost (site->cost));
      print_node (i > 0 ? ",\n" : "\n", cg_json_take_object (object));
    }
  print_text ("]");
}

void
cg_report_print_annotations_json (const CgAnnotations *annotations, CgProfile *profile)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *notes;

  cg_annotations_to_json (annotations, root);
  notes = json_object_get_array_member (root, "notes");
  for (guint i = 0; profile != NULL && i < annotations->notes->len; i++)
    json_object_set_boolean_member (
        json_array_get_object_element (notes, i), "matched",
        cg_target_is_in_profile (((const CgNote *) annotations->notes->pdata[i])->target, profile));
  print_node ("\"notes\":", json_object_dup_member (root, "notes"));
  print_node (",\n\"views\":", json_object_dup_member (root, "views"));
}

static JsonNode *
describe_findings (const CgFindings *findings)
{
  const CgCallGraph *graph = findings->analysis->graph;
  JsonArray *array = json_array_new ();

  for (gsize i = 0; i < findings->list.length; i++)
    {
      const CgFinding *finding = &findings->list.items[i];
      g_autofree char *text = cg_finding_dup_text (findings, finding);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "kind", cg_finding_kind_names[finding->kind]);
      json_object_set_member (
          object, "function",
          finding->function < graph->n_functions
              ? cg_json_for_text (cg_symbols_get_name (graph->symbols, finding->function))
              : json_node_new (JSON_NODE_NULL));
      json_object_set_member (object, "share", cg_json_for_number (finding->share));
      json_object_set_string_member (object, "text", text);
      json_array_add_object_element (array, object);
    }
  return cg_json_take_array (array);
}

static void
print_filters (const CgAnalysis *analysis)
{
  g_autoptr (JsonObject) state = cg_view_state_to_json (analysis->state);

  print_node (",\n\"filters\":", json_object_dup_member (state, "filters"));
  print_text (analysis->estimated ? ",\n\"estimated\":true" : ",\n\"estimated\":false");
}

void
cg_report_print_json (const CgReport *report)
{
  CgProfile *profile = report->analysis->profile;
  const double seconds = cg_profile_get_seconds (profile);

  print_node ("{\"format\":", cg_json_for_text (cg_profile_get_format (profile)));
  print_node (",\n\"duration\":",
              isnan (seconds) ? json_node_new (JSON_NODE_NULL) : cg_json_for_number (seconds));
  print_events (report->analysis);
  print_node (",\n\"metrics\":",
              describe_metrics (cg_analysis_get_own (report->analysis)->figures));
  print_node (",\n\"parts\":", describe_parts (cg_analysis_get_own (report->analysis)->figures));
  print_filters (report->analysis);
  print_node (",\n\"findings\":", describe_findings (report->findings));
  print_functions (report);
  print_cycles (report);
  if (report->has_calls)
    print_calls (report);
  print_tree (",\n\"tree\":{\"shape\":", &report->tree);
  print_tree (",\n\"hot_path\":{\"shape\":", &report->hot_path);
  if (report->lines != NULL)
    print_lines (report->lines);
  print_node (",\n\"warnings\":", cg_json_for_warnings (profile));
  print_node (",\n\"warning_count\":",
              cg_json_for_cost ((CgCost) cg_profile_count_warnings (profile)));
  print_text (",\n");
  cg_report_print_annotations_json (report->annotations, profile);
  print_text ("}\n");
}
