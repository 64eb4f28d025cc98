#include "cli/cg-report.h"

#include "model/cg-text.h"

static void
append_text (GString *row, const char *bytes)
{
  g_autofree char *text = cg_text_for_bytes (bytes);
  g_autoptr (GString) field = g_string_new (text);

  g_string_replace (field, "\"", "\"\"", 0);
  g_string_append_printf (row, "\"%s%s\",", cg_text_is_formula (text) ? "'" : "", field->str);
}

static void
append_cost (GString *row, CgCost cost)
{
  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (row, "%" G_GINT64_FORMAT, cost);
  g_string_append_c (row, ',');
}

void
cg_report_print_csv (const CgReport *report)
{
  const CgFigures *figures = report->analysis->figures;
  const CgCallGraph *graph = figures->graph;
  g_autoptr (GString) row = g_string_new ("name,file,object,self,inclusive,calls,exact,cycle\r\n");

  cg_command_flush (row);
  for (gsize i = 0; i < report->functions.length; i++)
    {
      const CgId function = report->functions.items[i];

      append_text (row, cg_symbols_get_name (graph->symbols, function));
      append_text (row, cg_symbols_get_file (graph->symbols, function));
      append_text (row, cg_symbols_get_object (graph->symbols, function));
      append_cost (row, figures->self[function]);
      append_cost (row, figures->inclusive[function]);
      append_cost (row, figures->called[function]);
      g_string_append (row,
                       figures->node_flags[function] & CG_NODE_LOWER_BOUND ? "false," : "true,");
      if (graph->cycle_of[function] != CG_NONE)
        g_string_append_printf (row, "%u",
                                cg_call_graph_get_cycle_number (graph, graph->cycle_of[function]));
      cg_command_flush (g_string_append (row, "\r\n"));
    }
}
