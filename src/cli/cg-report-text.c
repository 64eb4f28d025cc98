#include "cli/cg-report.h"

#include "analysis/compare/cg-carry-over.h"
#include "analysis/costs/cg-propagation.h"
#include "analysis/events/cg-metrics.h"
#include "base/cg-text.h"
#include "cli/cg-columns-text.h"
#include "cli/cg-text-table.h"
#include "model/cg-names.h"
#include "model/cg-part-groups.h"
#include "model/cg-runs.h"
#include "present/cg-comparison-text.h"
#include "present/cg-finding-text.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>

#define MAX_LISTED_MEMBERS 8
#define MAX_INDENTED_LEVELS 40

static void
append_range (GString *text, const CgAnalysis *analysis)
{
  const CgRange range = analysis->state->range;
  g_autofree char *length =
      cg_text_for_axis_length (analysis->profile, cg_profile_get_duration (analysis->profile));
  g_autofree char *stretch = cg_text_for_range (range, analysis->profile);

  if (!cg_profile_has_axis (analysis->profile))
    return;
  if (cg_range_is_whole (range))
    g_string_append_printf (text, _ ("Time:    %s\n"), length);
  else
    g_string_append_printf (text, _ ("Time:    %s, of %s\n"), stretch, length);
}

/* A count that is rounded is followed by its digits. */
static char *
dup_total (const CgFigures *figures)
{
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autofree char *total = cg_text_for_cost (event, figures->total);
  g_autofree char *digits = cg_text_for_exact_cost (event, figures->total);

  return digits == NULL || g_str_equal (digits, total) ? g_steal_pointer (&total)
                                                       : g_strdup_printf ("%s (%s)", total, digits);
}

static void
print_heading (const CgAnalysis *analysis)
{
  const CgFigures *figures = analysis->figures;
  CgProfile *profile = figures->graph->profile;
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autofree char *command = cg_execution_info_dup_text (
      cg_part_get_info (cg_profile_get_part (profile, 0)), CG_INFO_COMMAND);
  g_autofree char *shown_command = cg_text_for_bytes (command != NULL ? command : "");
  g_autofree char *label = cg_text_for_named_event (event);
  g_autofree char *total = dup_total (figures);
  g_autofree char *parts =
      cg_parts_describe (analysis->profile, cg_analysis_get_own (analysis)->figures->parts);
  const guint n_runs =
      cg_profile_count_runs (analysis->profile, cg_analysis_get_own (analysis)->figures->parts);
  g_autoptr (GString) text = g_string_new (NULL);

  if (command != NULL)
    g_string_append_printf (text, _ ("Command: %s\n"), shown_command);
  if (cg_profile_has_functions (profile))
    g_string_append_printf (text, _ ("Event:   %s\n"), label);
  if (cg_profile_has_functions (profile) && *total != '\0')
    g_string_append_printf (text, _ ("Total:   %s\n"), total);
  if (n_runs > 1)
    g_string_append_printf (text, _ ("Runs:    %'u; every figure is their mean\n"), n_runs);
  if (cg_profile_count_parts (analysis->profile) > n_runs)
    g_string_append_printf (text, _ ("Parts:   %s\n"), parts);
  append_range (text, analysis);

  for (guint i = 0; i < analysis->state->filters->len; i++)
    {
      g_autofree char *filter =
          cg_filter_to_string (&g_array_index (analysis->state->filters, CgFilter, i));

      g_string_append_printf (text, _ ("Filter:  %s\n"), filter);
    }
  if (analysis->estimated)
    g_string_append_printf (text, "%s\n",
                            _ ("Some of these figures are estimated from the call graph."));
  cg_command_flush (text);
}

static char *
dup_members (const CgCallGraph *graph, CgId cycle)
{
  GString *text = g_string_new (NULL);
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (graph, &cycle, &n_members);

  for (guint i = 0; i < MIN (n_members, MAX_LISTED_MEMBERS); i++)
    {
      g_autofree char *name = cg_call_graph_dup_name (graph, members[i]);

      g_string_append_printf (text, "%s %s", i > 0 ? "," : ":", name);
    }
  if (n_members > MAX_LISTED_MEMBERS)
    g_string_append (text, ", …");
  return g_string_free (text, FALSE);
}

static void
print_parts (const CgReport *report, const CgTextTable *table, gsize position)
{
  CgProfile *profile = report->analysis->profile;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgEntry entry = cg_report_get_part_entry (report, position, part);
      g_autofree char *label =
          cg_text_for_bytes (cg_part_get_label (cg_profile_get_part (profile, part)));
      g_autofree char *subject = g_strdup_printf ("  %u: %s", part + 1, label);

      if (cg_cost_weight (entry.row.inclusive) + cg_cost_weight (entry.row.self) > 0)
        cg_text_table_print_figures (table, &entry, subject);
    }
}

void
cg_report_print_functions (const CgReport *report, gboolean as_markdown)
{
  const CgRanking *ranking = report->analysis->ranking;
  const CgFigures *figures = report->analysis->figures;
  const gulong n_left_out = ranking->n_matches - report->functions.length;
  g_auto (CgTextTable) table = cg_text_table_start (
      CG_TABLE_FUNCTIONS, figures,
      figures->comparison != NULL ? cg_comparison_get_subject (ranking->compares_inclusive) : NULL,
      as_markdown);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean has_bounds = FALSE;

  for (gsize i = 0; i < report->functions.length; i++)
    {
      const CgEntry entry = cg_entry_for_ranked (ranking, report->functions.items[i]);

      cg_text_table_print (&table, &entry, "", "");
      if (report->part_costs != NULL)
        print_parts (report, &table, i);
      has_bounds |= cg_entry_is_bound (&entry);
    }
  if (figures->comparison != NULL)
    return;
  if (n_left_out > 0)
    g_string_append_printf (text,
                            ngettext ("… and %'lu more function; --limit 0 prints all\n",
                                      "… and %'lu more functions; --limit 0 prints all\n",
                                      n_left_out),
                            n_left_out);
  if (has_bounds)
    g_string_append_printf (
        text, "\n%s\n",
        _ ("≥ marks a lower bound: the file does not say how a cycle’s cost is shared."));

  cg_command_flush (report->cycles.length > 0 ? g_string_append_c (text, '\n') : text);
  for (gsize i = 0; i < MIN (report->cycles.length, report->functions.length); i++)
    {
      const CgEntry entry = cg_entry_for_ranked (ranking, report->cycles.items[i]);
      g_autofree char *members = dup_members (figures->graph, entry.row.node);

      cg_text_table_print (&table, &entry, "", members);
    }
}

static void
print_calls (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  g_auto (CgTextTable) table = cg_text_table_start (CG_TABLE_CALLS, figures, _ ("Call"), FALSE);

  for (gsize i = 0; i < report->calls.length; i++)
    {
      const CgId call = report->calls.items[i];
      const CgEntry entry = cg_entry_for_call (figures, call, CG_CALLEES);
      g_autofree char *whole =
          cg_call_graph_dup_name (figures->graph, figures->graph->callers[call]);
      g_autofree char *caller = cg_text_drop_version (whole);
      g_autofree char *before = g_strconcat (caller, " → ", NULL);

      cg_text_table_print (&table, &entry, before, "");
    }
}

static void
print_counters (const CgFigures *figures)
{
  g_autoptr (CgCostArray) totals = cg_figures_compute_totals (figures);
  g_autoptr (GArray) metrics = cg_metrics_compute (figures);
  g_autoptr (GString) text = g_string_new ("\n");

  for (CgId id = 0; id < totals->length; id++)
    {
      CgEventType *event = cg_profile_get_event (figures->graph->profile, id);
      g_autofree char *title = cg_text_for_named_event (event);
      g_autofree char *value = cg_text_for_cost (event, totals->costs[id]);
      g_autofree char *digits = cg_text_for_exact_cost (event, totals->costs[id]);

      cg_append_right (text, digits != NULL ? digits : value, 2 * CG_AMOUNT_WIDTH);
      g_string_append_printf (text, " %s\n", title);
    }
  for (guint i = 0; i < metrics->len; i++)
    {
      g_autofree char *value = cg_text_for_number (g_array_index (metrics, CgMetric, i).value);

      cg_append_right (g_string_append (text, i == 0 ? "\n" : ""), value, 2 * CG_AMOUNT_WIDTH);
      g_string_append_printf (text, " %s\n", g_array_index (metrics, CgMetric, i).title);
    }
  cg_command_flush (text);
}

static void
print_tree (const CgReportTree *rows, const char *title, gboolean is_indented)
{
  const CgPlaces *places = cg_tree_get_places (rows->tree);
  g_autofree char *estimate = g_strdup_printf (_ ("%s, estimated from the call graph"), title);
  g_auto (CgTextTable) table = cg_text_table_start (CG_TABLE_TREE, places->figures,
                                                    places->estimated ? estimate : title, FALSE);
  g_autoptr (GString) before = g_string_new (NULL);

  for (gsize i = 0; i < rows->ids.length; i++)
    {
      const CgTreeNode node = cg_tree_get_node (rows->tree, rows->ids.items[i]);
      const CgEntry entry = cg_entry_for_branch (rows->tree, &node.row);
      const guint indent = is_indented ? node.depth : 0;

      g_string_printf (before, "%*s", 2 * (int) MIN (indent, MAX_INDENTED_LEVELS), "");
      if (indent > MAX_INDENTED_LEVELS)
        g_string_append_printf (before, "[%u] ", indent);
      cg_text_table_print (&table, &entry, before->str, "");
    }
}

static void
print_lines (const CgSiteCosts *lines)
{
  g_auto (CgTextTable) table =
      cg_text_table_start (CG_TABLE_LINES, lines->figures,
                           lines->ignores_filters ? _ ("Line, without the filters") : NULL, FALSE);

  for (gsize i = 0; i < lines->rows.length; i++)
    {
      const CgEntry entry = cg_entry_for_line (lines, i);

      cg_text_table_print (&table, &entry, "", "");
    }
}

static void
append_indented (GString *text, const char *paragraphs)
{
  g_auto (GStrv) lines = g_strsplit (paragraphs, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *shown = cg_text_for_bytes (*line);

      g_string_append_printf (text, "    %s\n", shown);
    }
}

/* Names are the only words of a cause that a profile wrote. As code, they cannot be taken for
 * markup or for a mention. */
static void
append_markdown_finding (GString *text, const CgFindings *findings, const CgFinding *finding,
                         const char *headline)
{
  const CgId nodes[] = { finding->function, finding->other };

  for (gsize i = 0; i < G_N_ELEMENTS (nodes) && (i == 0 || nodes[i] != CG_NONE); i++)
    {
      g_autofree char *name =
          finding->kind == CG_FINDING_CHANGE ? cg_findings_dup_name (findings, nodes[i]) : NULL;
      const char *start = name == NULL ? NULL
                          : i == 0     ? strstr (headline, name)
                                       : g_strrstr (headline, name);

      if (start == NULL)
        {
          cg_append_markdown_code (text, headline);
          return;
        }
      cg_append_markdown_code (g_string_append_len (text, headline, start - headline), name);
      headline = start + strlen (name);
    }
  g_string_append (text, headline);
}

void
cg_report_print_findings (const CgReport *report, gboolean as_markdown)
{
  const CgFindings *findings = report->findings;
  g_autoptr (GString) text = g_string_new (findings->list.length > 0 ? "\n" : "");

  if (findings->list.length > 0 && !as_markdown)
    g_string_append_printf (text, "%s\n", _ ("Findings"));
  for (guint i = 0; i < findings->list.length; i++)
    {
      g_auto (CgFindingText) words = cg_finding_describe (findings, &findings->list.items[i]);
      g_autofree char *headline = cg_text_for_bytes (words.headline);

      if (as_markdown)
        {
          append_markdown_finding (g_string_append (text, "- "), findings, &findings->list.items[i],
                                   headline);
          g_string_append_c (text, '\n');
          continue;
        }
      g_string_append_printf (text, " %u. %s\n", i + 1, headline);
      append_indented (text, words.detail);
      append_indented (text, words.command != NULL ? words.command : "");
    }
  cg_command_flush (text);
}

void
cg_report_print_annotations_text (const CgAnnotations *annotations, CgProfile *profile)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (annotations->notes->len > 0)
    g_string_append_printf (text, "\n%s\n", _ ("Notes"));
  for (guint i = 0; i < annotations->notes->len; i++)
    {
      const CgNote *note = annotations->notes->pdata[i];
      g_autofree char *target = cg_target_to_string (note->target);

      g_string_append_printf (text,
                              profile == NULL || cg_target_is_in_profile (note->target, profile)
                                  ? "  %s\n"
                                  : _ ("  %s (not in this profile)\n"),
                              target);
      append_indented (text, note->text);
    }
  if (annotations->views->len > 0)
    g_string_append_printf (text, "\n%s\n", _ ("Saved Views"));
  for (guint i = 0; i < annotations->views->len; i++)
    {
      const CgSavedView *view = annotations->views->pdata[i];
      g_autofree char *name = cg_text_for_bytes (view->name);

      g_string_append_printf (text, "  %u. %s\n", i + 1, name);
      append_indented (text, view->description);
    }
  cg_command_flush (text);
}

void
cg_report_print_text (const CgReport *report)
{
  print_heading (report->analysis);
  cg_report_print_findings (report, FALSE);
  if (report->tree.tree != NULL)
    print_tree (&report->tree, _ ("Tree"), TRUE);
  if (report->hot_path.tree != NULL)
    print_tree (&report->hot_path, _ ("Hot path"), FALSE);
  if (report->lines != NULL)
    print_lines (report->lines);
  else if (!cg_profile_has_functions (report->analysis->profile))
    print_counters (report->analysis->figures);
  else if (report->tree.tree == NULL && report->hot_path.tree == NULL)
    cg_report_print_functions (report, FALSE);
  if (report->has_calls)
    print_calls (report);
  cg_report_print_annotations_text (report->annotations, report->analysis->profile);
}
