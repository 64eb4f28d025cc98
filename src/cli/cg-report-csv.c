#include "cli/cg-report.h"

#include "cli/cg-columns-text.h"

static void
print_lines (const CgSiteCosts *lines)
{
  const CgSymbols *symbols = lines->figures->graph->symbols;
  g_autoptr (GString) row = g_string_new ("file,line,function,self\r\n");

  cg_command_flush (row);
  for (gsize i = 0; i < lines->rows.length; i++)
    {
      const CgSiteCost *site = &lines->rows.items[i];

      cg_append_csv_text (row, cg_symbols_get_string (symbols, site->position.file));
      cg_append_csv_number (row, site->position.line);
      cg_append_csv_text (row, cg_symbols_get_name (symbols, site->function));
      cg_append_csv_number (row, site->cost);
      cg_command_flush (g_string_append (g_string_truncate (row, row->len - 1), "\r\n"));
    }
}

static void
print_functions (const CgReport *report)
{
  const CgFigures *figures = report->analysis->figures;
  const CgCallGraph *graph = figures->graph;
  g_autoptr (GString) row = g_string_new ("name,file,object,self,inclusive,calls,exact,cycle");

  cg_command_flush (g_string_append (row, figures->comparison != NULL
                                              ? ",base_self,base_inclusive,base_calls,status\r\n"
                                              : "\r\n"));
  for (gsize i = 0; i < report->functions.length; i++)
    {
      const CgId function = report->functions.items[i];

      cg_append_csv_text (row, cg_symbols_get_name (graph->symbols, function));
      cg_append_csv_text (row, cg_symbols_get_file (graph->symbols, function));
      cg_append_csv_text (row, cg_symbols_get_object (graph->symbols, function));
      cg_append_csv_number (row, figures->self[function]);
      cg_append_csv_number (row, figures->inclusive[function]);
      cg_append_csv_number (row, figures->called[function]);
      g_string_append (row,
                       figures->node_flags[function] & CG_NODE_LOWER_BOUND ? "false," : "true,");
      if (graph->cycle_of[function] != CG_NONE)
        g_string_append_printf (row, "%u",
                                cg_call_graph_get_cycle_number (graph, graph->cycle_of[function]));
      if (figures->comparison != NULL)
        {
          cg_append_csv_number (g_string_append_c (row, ','),
                                figures->comparison->before->self[function]);
          cg_append_csv_number (row, figures->comparison->before->inclusive[function]);
          cg_append_csv_number (row, figures->comparison->before->called[function]);
          g_string_append (row, cg_figures_get_status (figures, function) != NULL
                                    ? cg_figures_get_status (figures, function)
                                    : "");
        }
      cg_command_flush (g_string_append (row, "\r\n"));
    }
}

void
cg_report_print_csv (const CgReport *report)
{
  if (report->lines != NULL)
    print_lines (report->lines);
  else
    print_functions (report);
}
