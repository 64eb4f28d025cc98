/* A report as CSV. */
#include "cli/cg-report.h"

#include "cli/cg-csv.h"
#include "present/cg-column.h"

#include <math.h>

static void
append_identity (GString *row, const CgSymbols *symbols, CgId function)
{
  cg_csv_append_text (row, cg_symbols_get_name (symbols, function));
  cg_csv_append_text (row, cg_symbols_get_file (symbols, function));
  cg_csv_append_text (row, cg_symbols_get_object (symbols, function));
}

static void
print_lines (const CgSiteCosts *lines)
{
  const CgSymbols *symbols = lines->figures->graph->symbols;
  g_autoptr (GString) row = g_string_new ("file,line,function,self,");

  cg_csv_print_row (row);
  for (gsize i = 0; i < lines->rows.length; i++)
    {
      const CgSiteCost *site = &lines->rows.items[i];

      cg_csv_append_text (row, cg_symbols_get_string (symbols, site->position.file));
      cg_csv_append_number (row, site->position.line);
      cg_csv_append_text (row, cg_symbols_get_name (symbols, site->function));
      cg_csv_append_number (row, site->cost);
      cg_csv_print_row (row);
    }
}

static void
print_calls (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  const CgCallGraph *graph = figures->graph;
  g_autoptr (GString) row = g_string_new (
      "caller,caller_file,caller_object,callee,callee_file,callee_object,count,inclusive,");

  cg_csv_print_row (row);
  for (gsize i = 0; i < report->calls.length; i++)
    {
      const CgEntry entry = cg_entry_for_call (figures, report->calls.items[i], CG_CALLEES);

      append_identity (row, graph->symbols, graph->callers[entry.call]);
      append_identity (row, graph->symbols, entry.row.node);
      cg_csv_append_number (row, entry.row.count);
      cg_csv_append_number (row, entry.row.inclusive);
      cg_csv_print_row (row);
    }
}

static void
print_parts (const CgReport *report)
{
  CgProfile *profile = report->analysis->profile;
  g_autoptr (GString) row = g_string_new ("name,file,object,part,label,self,inclusive,");

  cg_csv_print_row (row);
  for (gsize i = 0; i < report->functions.length; i++)
    for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
      {
        const CgEntry entry = cg_report_get_part_entry (report, i, part);

        append_identity (row, entry.figures->graph->symbols, entry.row.node);
        cg_csv_append_number (row, part + 1);
        cg_csv_append_text (row, cg_part_get_label (cg_profile_get_part (profile, part)));
        cg_csv_append_number (row, entry.row.self);
        cg_csv_append_number (row, entry.row.inclusive);
        cg_csv_print_row (row);
      }
}

static void
append_field (GString *row, const CgColumn *column, const CgEntry *entry)
{
  if (cg_column_is_prose (column))
    cg_csv_append_text (row, column->get_bytes (entry));
  else if (column->format == CG_FORMAT_REAL)
    cg_csv_append_real (row, column->get_real (entry));
  else if (cg_column_is_text (column))
    cg_csv_append_word (row, column->get_bytes (entry));
  else if (column->format == CG_FORMAT_FLAG)
    cg_csv_append_word (row, column->get_number (entry) ? "true" : "false");
  else
    cg_csv_append_number (row, column->get_number (entry));
}

static void
print_functions (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  g_autoptr (GPtrArray) columns = cg_columns_list (CG_TABLE_FUNCTION_RECORDS, figures);
  g_autoptr (GString) row = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    cg_csv_append_word (row, ((const CgColumn *) columns->pdata[i])->key);
  cg_csv_print_row (row);
  for (gsize position = 0; position < report->functions.length; position++)
    {
      const CgEntry entry =
          cg_entry_for_ranked (report->analysis->ranking, report->functions.items[position]);

      for (guint i = 0; i < columns->len; i++)
        append_field (row, columns->pdata[i], &entry);
      cg_csv_print_row (row);
    }
}

void
cg_report_print_csv (const CgReport *report)
{
  if (report->lines != NULL)
    print_lines (report->lines);
  else if (report->has_calls)
    print_calls (report);
  else if (report->part_costs != NULL)
    print_parts (report);
  else
    print_functions (report);
}
