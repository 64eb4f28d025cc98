#include "cli/cg-columns-text.h"

#include "present/cg-column-text.h"

void
cg_append_right (GString *line, const char *text, glong width)
{
  g_string_append_printf (line, "%*s%s ", (int) MAX (width - g_utf8_strlen (text, -1), 0), "",
                          text);
}

void
cg_append_cost (GString *line, const CgFigures *figures, CgCost cost, gboolean lower_bound)
{
  g_auto (CgColumnText) text = cg_column_text_for_cost (figures, cost, lower_bound);

  cg_append_right (line, text.share, CG_SHARE_WIDTH);
  cg_append_right (line, text.text, CG_AMOUNT_WIDTH);
}
