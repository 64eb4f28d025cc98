#include "cli/cg-columns-text.h"

#include "base/cg-text.h"
#include "present/cg-numbers.h"

void
cg_append_right (GString *line, const char *text, glong width)
{
  g_string_append_printf (line, "%*s%s ", (int) MAX (width - g_utf8_strlen (text, -1), 0), "",
                          text);
}

void
cg_append_cost (GString *line, const CgFigures *figures, CgCost cost, gboolean lower_bound)
{
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (figures, cost), lower_bound);
  g_autofree char *amount = cg_text_for_cost (cg_figures_get_event_type (figures), cost);

  cg_append_right (line, share, CG_SHARE_WIDTH);
  cg_append_right (line, amount, CG_AMOUNT_WIDTH);
}

void
cg_append_csv_text (GString *row, const char *bytes)
{
  g_autofree char *text = cg_text_for_bytes (bytes);
  g_autoptr (GString) field = g_string_new (text);

  g_string_replace (field, "\"", "\"\"", 0);
  g_string_append_printf (row, "\"%s%s\",", cg_text_is_formula (text) ? "'" : "", field->str);
}

void
cg_append_csv_number (GString *row, CgCost cost)
{
  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (row, "%" G_GINT64_FORMAT, cost);
  g_string_append_c (row, ',');
}
