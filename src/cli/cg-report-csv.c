/* Each field is appended with the comma after it, and the last comma becomes the line's end. */
#include "cli/cg-report.h"

#include "base/cg-text.h"
#include "present/cg-column.h"

#include <math.h>

/* The text stays text in a spreadsheet. */
static void
append_text (GString *row, const char *bytes)
{
  g_autofree char *text = cg_text_for_bytes (bytes);
  g_autoptr (GString) field = g_string_new (text);

  g_string_replace (field, "\"", "\"\"", 0);
  g_string_append_printf (row, "\"%s%s\",", cg_text_is_formula (text) ? "'" : "", field->str);
}

static void
append_number (GString *row, CgCost cost)
{
  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (row, "%" G_GINT64_FORMAT, cost);
  g_string_append_c (row, ',');
}

static void
append_word (GString *row, const char *word)
{
  g_string_append_c (g_string_append (row, word != NULL ? word : ""), ',');
}

static void
append_real (GString *row, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  append_word (row,
               isfinite (number) ? g_ascii_formatd (digits, sizeof digits, "%.6g", number) : NULL);
}

static void
print_row (GString *row)
{
  cg_command_flush (g_string_append (g_string_truncate (row, row->len - 1), "\r\n"));
}

static void
append_identity (GString *row, const CgSymbols *symbols, CgId function)
{
  append_text (row, cg_symbols_get_name (symbols, function));
  append_text (row, cg_symbols_get_file (symbols, function));
  append_text (row, cg_symbols_get_object (symbols, function));
}

static void
print_lines (const CgSiteCosts *lines)
{
  const CgSymbols *symbols = lines->figures->graph->symbols;
  g_autoptr (GString) row = g_string_new ("file,line,function,self,");

  print_row (row);
  for (gsize i = 0; i < lines->rows.length; i++)
    {
      const CgSiteCost *site = &lines->rows.items[i];

      append_text (row, cg_symbols_get_string (symbols, site->position.file));
      append_number (row, site->position.line);
      append_text (row, cg_symbols_get_name (symbols, site->function));
      append_number (row, site->cost);
      print_row (row);
    }
}

static void
print_calls (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  const CgCallGraph *graph = figures->graph;
  g_autoptr (GString) row = g_string_new (
      "caller,caller_file,caller_object,callee,callee_file,callee_object,count,inclusive,");

  print_row (row);
  for (gsize i = 0; i < report->calls.length; i++)
    {
      const CgEntry entry = cg_entry_for_call (figures, report->calls.items[i], CG_CALLEES);

      append_identity (row, graph->symbols, graph->callers[entry.call]);
      append_identity (row, graph->symbols, entry.row.node);
      append_number (row, entry.row.count);
      append_number (row, entry.row.inclusive);
      print_row (row);
    }
}

static void
print_parts (const CgReport *report)
{
  CgProfile *profile = report->analysis->profile;
  g_autoptr (GString) row = g_string_new ("name,file,object,part,label,self,inclusive,");

  print_row (row);
  for (gsize i = 0; i < report->functions.length; i++)
    for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
      {
        const CgEntry entry = cg_report_get_part_entry (report, i, part);

        append_identity (row, entry.figures->graph->symbols, entry.row.node);
        append_number (row, part + 1);
        append_text (row, cg_part_get_label (cg_profile_get_part (profile, part)));
        append_number (row, entry.row.self);
        append_number (row, entry.row.inclusive);
        print_row (row);
      }
}

static void
append_field (GString *row, const CgColumn *column, const CgEntry *entry)
{
  if (cg_column_is_prose (column))
    append_text (row, column->get_bytes (entry));
  else if (column->format == CG_FORMAT_REAL)
    append_real (row, column->get_real (entry));
  else if (cg_column_is_text (column))
    append_word (row, column->get_bytes (entry));
  else if (column->format == CG_FORMAT_FLAG)
    append_word (row, column->get_number (entry) ? "true" : "false");
  else
    append_number (row, column->get_number (entry));
}

static void
print_functions (const CgReport *report)
{
  CgFigures *figures = report->analysis->figures;
  g_autoptr (GPtrArray) columns = cg_columns_list (CG_TABLE_FUNCTION_RECORDS, figures);
  g_autoptr (GString) row = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    append_word (row, ((const CgColumn *) columns->pdata[i])->key);
  print_row (row);
  for (gsize position = 0; position < report->functions.length; position++)
    {
      const CgEntry entry =
          cg_entry_for_ranked (report->analysis->ranking, report->functions.items[position]);

      for (guint i = 0; i < columns->len; i++)
        append_field (row, columns->pdata[i], &entry);
      print_row (row);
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
