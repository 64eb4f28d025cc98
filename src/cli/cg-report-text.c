#include "analysis/costs/cg-propagation.h"
#include "analysis/events/cg-metrics.h"
#include "cli/cg-report.h"

#include "analysis/compare/cg-carry-over.h"
#include "api/cg-cycle.h"
#include "base/cg-text.h"
#include "cli/cg-columns-text.h"
#include "present/cg-numbers.h"
#include "present/cg-row-text.h"

#include <glib/gi18n.h>

#define MAX_LISTED_MEMBERS 8
#define MAX_INDENTED_LEVELS 40

static void
append_members (GString *line, CgCycle *cycle)
{
  g_autoptr (GListModel) members = cg_cycle_list_members (cycle);
  const guint n_members = g_list_model_get_n_items (members);

  for (guint i = 0; i < MIN (n_members, MAX_LISTED_MEMBERS); i++)
    {
      g_autoptr (CgFunction) member = g_list_model_get_item (members, i);
      g_autofree char *name = cg_function_dup_name (member);

      g_string_append_printf (line, "%s %s", i > 0 ? "," : ":", name);
    }
  if (n_members > MAX_LISTED_MEMBERS)
    g_string_append (line, ", …");
}

/* Returns whether the row's inclusive cost is exact. */
static gboolean
print_row (CgFigures *figures, CgId node)
{
  g_autoptr (CgFunction) function = cg_function_new (figures, node);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *calls = cg_text_for_count (cg_function_get_calls (function));
  g_autofree char *name = cg_function_dup_name (function);
  g_autofree char *location = cg_function_dup_location (function);

  cg_append_cost (line, figures, cg_function_get_inclusive_cost (function),
                  !cg_function_is_exact (function));
  cg_append_cost (line, figures, cg_function_get_self_cost (function), FALSE);
  cg_append_right (line, calls, CG_AMOUNT_WIDTH);
  g_string_append_printf (line, " %s", name);
  if (*location != '\0')
    g_string_append_printf (line, "  [%s]", location);
  if (CG_IS_CYCLE (function))
    append_members (line, CG_CYCLE (function));
  cg_command_flush (g_string_append_c (line, '\n'));
  return cg_function_is_exact (function);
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
  g_autofree char *total = cg_text_for_precise_cost (event, figures->total);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_selected = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    n_selected += cg_figures_has_part (figures, part) ? 1 : 0;

  if (command != NULL)
    g_string_append_printf (text, _ ("Command: %s\n"), shown_command);
  if (cg_profile_has_functions (profile))
    g_string_append_printf (text, _ ("Event:   %s\n"), label);
  if (cg_profile_has_functions (profile) && *total != '\0')
    g_string_append_printf (text, _ ("Total:   %s\n"), total);
  if (cg_profile_count_parts (profile) > 1)
    g_string_append_printf (text, _ ("Parts:   %u of %u\n"), n_selected,
                            cg_profile_count_parts (profile));

  for (guint i = 0; i < analysis->state->filters->len; i++)
    {
      g_autofree char *filter =
          cg_filter_to_string (&g_array_index (analysis->state->filters, CgFilter, i));

      g_string_append_printf (text, _ ("Filter:  %s\n"), filter);
    }
  if (analysis->estimated)
    g_string_append_printf (text, "%s\n",
                            _ ("The filtered figures are estimated from the call graph."));
  cg_command_flush (text);
}

static void
print_titles (const char *last)
{
  g_autoptr (GString) text = g_string_new ("\n");

  cg_append_right (text, _ ("Inclusive"), CG_SHARE_WIDTH + 1 + CG_AMOUNT_WIDTH);
  cg_append_right (text, _ ("Self"), CG_SHARE_WIDTH + 1 + CG_AMOUNT_WIDTH);
  cg_append_right (text, _ ("Calls"), CG_AMOUNT_WIDTH);
  g_string_append_printf (text, " %s\n", last);
  cg_command_flush (text);
}

static void
print_functions (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  const gulong n_left_out = report->analysis->ranking->n_matches - report->functions.length;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean exact = TRUE;

  print_titles (_ ("Function"));
  for (gsize i = 0; i < report->functions.length; i++)
    exact &= print_row (figures, report->functions.items[i]);
  if (n_left_out > 0)
    g_string_append_printf (text,
                            ngettext ("… and %'lu more function; --limit 0 prints all\n",
                                      "… and %'lu more functions; --limit 0 prints all\n",
                                      n_left_out),
                            n_left_out);
  if (!exact)
    g_string_append_printf (
        text, "\n%s\n",
        _ ("≥ marks a lower bound: the file does not say how a cycle’s cost is shared."));

  cg_command_flush (report->cycles.length > 0 ? g_string_append_c (text, '\n') : text);
  for (gsize i = 0; i < MIN (report->cycles.length, report->functions.length); i++)
    print_row (figures, report->cycles.items[i]);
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
      g_autofree char *value = cg_text_for_precise_cost (event, totals->costs[id]);

      cg_append_right (text, value, 2 * CG_AMOUNT_WIDTH);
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
  g_autoptr (GString) line = g_string_new (NULL);

  print_titles (places->estimated ? estimate : title);
  for (gsize i = 0; i < rows->ids.length; i++)
    {
      const CgTreeNode node = cg_tree_get_node (rows->tree, rows->ids.items[i]);
      g_autofree char *name = cg_row_dup_name (&node.row, places->figures->graph);
      g_autofree char *calls = cg_text_for_count (node.row.count);
      const guint indent = is_indented ? node.depth : 0;

      cg_append_cost (line, places->figures, node.row.inclusive, FALSE);
      cg_append_cost (line, places->figures, node.row.self, FALSE);
      cg_append_right (line, calls, CG_AMOUNT_WIDTH);
      g_string_append_printf (line, " %*s", 2 * (int) MIN (indent, MAX_INDENTED_LEVELS), "");
      if (indent > MAX_INDENTED_LEVELS)
        g_string_append_printf (line, "[%u] ", indent);
      cg_command_flush (g_string_append_c (g_string_append (line, name), '\n'));
    }
}

static void
print_lines (const CgReport *report)
{
  const CgFigures *figures = report->analysis->figures;
  g_autoptr (GString) text = g_string_new ("\n");

  cg_append_right (text, _ ("Self"), CG_SHARE_WIDTH + 1 + CG_AMOUNT_WIDTH);
  g_string_append_printf (
      text, " %s\n", report->lines->ignores_filters ? _ ("Line, without the filters") : _ ("Line"));
  for (gsize i = 0; i < report->lines->rows.length; i++)
    {
      const CgSiteCost *site = &report->lines->rows.items[i];
      g_autoptr (CgTarget) target = cg_site_cost_dup_target (site, figures->graph->symbols);
      g_autofree char *place = cg_target_to_string (target);

      cg_append_cost (text, figures, site->cost, FALSE);
      g_string_append_printf (text, " %s\n", place);
      cg_command_flush (text);
    }
  cg_command_flush (text);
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
  if (report->tree.tree != NULL)
    print_tree (&report->tree, _ ("Tree"), TRUE);
  if (report->hot_path.tree != NULL)
    print_tree (&report->hot_path, _ ("Hot path"), FALSE);
  if (report->lines != NULL)
    print_lines (report);
  else if (!cg_profile_has_functions (report->analysis->profile))
    print_counters (report->analysis->figures);
  else if (report->tree.tree == NULL && report->hot_path.tree == NULL)
    print_functions (report);
  cg_report_print_annotations_text (report->annotations, report->analysis->profile);
}
