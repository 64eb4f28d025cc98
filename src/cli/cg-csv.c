#include "cli/cg-csv.h"

#include "base/cg-text.h"
#include "cli/cg-command.h"

#include <math.h>

void
cg_csv_append_text (GString *row, const char *bytes)
{
  g_autofree char *text = cg_text_for_bytes (bytes);
  g_autoptr (GString) field = g_string_new (text);

  g_string_replace (field, "\"", "\"\"", 0);
  g_string_append_printf (row, "\"%s%s\",", cg_text_is_formula (text) ? "'" : "", field->str);
}

void
cg_csv_append_number (GString *row, CgCost cost)
{
  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (row, "%" G_GINT64_FORMAT, cost);
  g_string_append_c (row, ',');
}

void
cg_csv_append_word (GString *row, const char *word)
{
  g_string_append_c (g_string_append (row, word != NULL ? word : ""), ',');
}

void
cg_csv_append_real (GString *row, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  cg_csv_append_word (
      row, isfinite (number) ? g_ascii_formatd (digits, sizeof digits, "%.6g", number) : NULL);
}

void
cg_csv_print_row (GString *row)
{
  cg_command_flush (g_string_append (g_string_truncate (row, row->len - 1), "\r\n"));
}
