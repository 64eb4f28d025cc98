#include "render/report/cg-html.h"

#include "model/cg-short-names.h"

#include <glib/gi18n.h>

#define MAX_LEVELS 24
#define NAME_CHARS 70

void
cg_html_add (GString *page, const char *tag, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (page, "<%s>%s</%.*s>", tag, escaped, (int) strcspn (tag, " "), tag);
}

void
cg_html_take (GString *page, const char *tag, char *text)
{
  cg_html_add (page, tag, text);
  g_free (text);
}

void
cg_html_add_name (GString *page, const char *tag, const char *name)
{
  g_autofree char *shown = cg_text_shorten_name (name, NAME_CHARS);
  g_autofree char *escaped = g_markup_escape_text (name, -1);
  g_autofree char *titled = g_strdup_printf ("%s title=\"%s\"", tag, escaped);

  cg_html_add (page, g_str_equal (shown, name) ? tag : titled, shown);
}

static void
add_cell (GString *page, const char *tag, const CgColumnText *cell)
{
  cg_html_take (page, tag,
                g_strconcat (cell->share, *cell->share != '\0' && *cell->text != '\0' ? " · " : "",
                             cell->text, NULL));
}

void
cg_html_add_cost (GString *page, const CgFigures *figures, CgCost cost)
{
  g_auto (CgColumnText) cell = cg_column_text_for_cost (figures, cost, FALSE);

  add_cell (page, "td", &cell);
}

void
cg_html_begin_table (GString *page, const char *class_name, const char *caption)
{
  g_string_append_printf (page, "\n<div class=\"wide\"><table class=\"%s\">", class_name);
  if (caption != NULL)
    cg_html_add (page, "caption", caption);
}

void
cg_html_end_table (GString *page)
{
  g_string_append (page, "</table></div>\n");
}

GPtrArray *
cg_html_begin_entries (GString *page, CgTableKind kind, const CgFigures *figures,
                       const char *caption)
{
  GPtrArray *columns = cg_columns_list (kind, figures);

  cg_html_begin_table (page, "entries", caption);
  g_string_append (page, "<thead><tr>");
  for (guint i = 0; i < columns->len; i++)
    {
      const CgColumn *column = columns->pdata[i];

      cg_html_add (page, cg_column_is_prose (column) ? "th class=\"text\"" : "th",
                   _ (column->title));
    }
  g_string_append (page, "</thead>");
  return columns;
}

void
cg_html_add_entry (GString *page, const GPtrArray *columns, const CgEntry *entry, guint level)
{
  g_autofree char *name_tag = g_strdup_printf ("td class=\"text name\" style=\"padding-left:%upx\"",
                                               10 + 12 * MIN (level, MAX_LEVELS));

  g_string_append (page, "\n<tr>");
  for (guint i = 0; i < columns->len; i++)
    {
      const CgColumn *column = columns->pdata[i];
      g_auto (CgColumnText) cell = cg_column_format (column, entry);

      if (column->format == CG_FORMAT_NAME)
        cg_html_add_name (page, name_tag, cell.text);
      else
        add_cell (page,
                  !cg_column_is_prose (column) ? "td"
                  : cell.is_faint              ? "td class=\"text aside\""
                                               : "td class=\"text\"",
                  &cell);
    }
}
