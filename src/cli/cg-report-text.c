#include "cli/cg-report.h"

#include "model/cg-cycle.h"
#include "model/cg-text.h"

#include <glib/gi18n.h>

#define SHARE_WIDTH 8
#define AMOUNT_WIDTH 9
#define MAX_LISTED_MEMBERS 8

static void
append_right (GString *line, const char *text, glong width)
{
  g_string_append_printf (line, "%*s%s ", (int) MAX (width - g_utf8_strlen (text, -1), 0), "",
                          text);
}

static void
append_cost (GString *line, const CgFigures *figures, CgCost cost, gboolean lower_bound)
{
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (figures, cost), lower_bound);
  g_autofree char *amount = cg_text_for_cost (cg_figures_get_event_type (figures), cost);

  append_right (line, share, SHARE_WIDTH);
  append_right (line, amount, AMOUNT_WIDTH);
}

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

  append_cost (line, figures, cg_function_get_inclusive_cost (function),
               !cg_function_is_exact (function));
  append_cost (line, figures, cg_function_get_self_cost (function), FALSE);
  append_right (line, calls, AMOUNT_WIDTH);
  g_string_append_printf (line, " %s", name);
  if (*location != '\0')
    g_string_append_printf (line, "  [%s]", location);
  if (CG_IS_CYCLE (function))
    append_members (line, CG_CYCLE (function));
  cg_command_flush (g_string_append_c (line, '\n'));
  return cg_function_is_exact (function);
}

static void
print_heading (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autofree char *command = cg_execution_info_dup_text (
      cg_part_get_info (cg_profile_get_part (profile, 0)), CG_INFO_COMMAND);
  g_autofree char *shown_command = cg_text_for_bytes (command != NULL ? command : "");
  g_autofree char *label = cg_text_for_event (event);
  g_autofree char *total = cg_text_for_precise_cost (event, figures->total);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_selected = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    n_selected += cg_figures_has_part (figures, part) ? 1 : 0;

  if (command != NULL)
    g_string_append_printf (text, _ ("Command: %s\n"), shown_command);
  g_string_append_printf (text, _ ("Event:   %s\n"), label);
  if (*total != '\0')
    g_string_append_printf (text, _ ("Total:   %s\n"), total);
  if (cg_profile_count_parts (profile) > 1)
    g_string_append_printf (text, _ ("Parts:   %u of %u\n"), n_selected,
                            cg_profile_count_parts (profile));

  g_string_append_c (text, '\n');
  append_right (text, _ ("Inclusive"), SHARE_WIDTH + 1 + AMOUNT_WIDTH);
  append_right (text, _ ("Self"), SHARE_WIDTH + 1 + AMOUNT_WIDTH);
  append_right (text, _ ("Calls"), AMOUNT_WIDTH);
  g_string_append_printf (text, " %s\n", _ ("Function"));
  cg_command_flush (text);
}

void
cg_report_print_text (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  const gulong n_left_out = report->analysis->listing->n_matches - report->functions.length;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean exact = TRUE;

  print_heading (figures);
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
