#include "cli/cg-text-table.h"

#include "cli/cg-columns-text.h"
#include "cli/cg-command.h"

#include <glib/gi18n.h>

void
cg_append_markdown_code (GString *line, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);
  g_autoptr (GString) fence = g_string_new ("`");

  while (strstr (text, fence->str) != NULL)
    g_string_append_c (fence, '`');
  /* Even there, a bar would end the cell. */
  g_string_replace (escaped, "|", "\\|", 0);
  if (*text != '\0')
    g_string_append_printf (line, fence->len > 1 ? "%s %s %s" : "%s%s%s", fence->str, escaped->str,
                            fence->str);
}

static int
compare_prose_last (gconstpointer a, gconstpointer b)
{
  return cg_column_is_prose (*(const CgColumn *const *) a)
         - cg_column_is_prose (*(const CgColumn *const *) b);
}

static glong
get_width (const CgColumn *column, const CgFigures *figures)
{
  if (column->format == CG_FORMAT_SIDE && cg_figures_have_runs (figures))
    return CG_AMOUNT_WIDTH + CG_SHARE_WIDTH;
  if (column->format == CG_FORMAT_COST)
    return CG_SHARE_WIDTH + 1 + CG_AMOUNT_WIDTH;
  return CG_AMOUNT_WIDTH + (column->use == CG_WHEN_COMPARED);
}

CgTextTable
cg_text_table_start (CgTableKind kind, const CgFigures *figures, const char *subject,
                     gboolean as_markdown)
{
  const CgTextTable self = { cg_columns_list (kind, figures), as_markdown };
  g_autoptr (GString) line = g_string_new ("\n");
  g_autoptr (GString) rule = g_string_new (NULL);
  guint n_prose = 0;

  g_ptr_array_sort (self.columns, compare_prose_last);
  for (guint i = 0; i < self.columns->len; i++)
    {
      const CgColumn *column = self.columns->pdata[i];
      const gboolean is_prose = cg_column_is_prose (column);
      const gboolean is_subject = is_prose && n_prose++ == 0;
      const char *title = is_subject && subject != NULL ? subject : _ (column->title);

      g_string_append (rule, is_prose ? "|---" : "|--:");
      if (as_markdown)
        g_string_append_printf (line, "| %s ", title);
      else if (!is_prose)
        cg_append_right (line, title, get_width (column, figures));
      else if (is_subject)
        g_string_append_printf (line, " %s", title);
    }
  if (as_markdown)
    g_string_append_printf (line, "|\n%s|", rule->str);
  cg_command_flush (g_string_append_c (line, '\n'));
  return self;
}

/* Markdown has no grey for noise, so it is the rest that stands out. */
static gboolean
is_real_change (const CgColumn *column, const CgEntry *entry)
{
  return column->format == CG_FORMAT_CHANGE && cg_figures_have_runs (entry->figures)
         && cg_entry_get_pair (entry).verdict > CG_VERDICT_SAME;
}

static void
print_markdown (const CgTextTable *self, const CgEntry *entry)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < self->columns->len; i++)
    {
      g_auto (CgColumnText) cell = cg_column_format (self->columns->pdata[i], entry);

      g_string_append (line, "| ");
      if (cg_column_is_prose (self->columns->pdata[i]))
        cg_append_markdown_code (line, cell.text);
      else if (is_real_change (self->columns->pdata[i], entry))
        g_string_append_printf (line, "**%s**", cell.text);
      else
        g_string_append_printf (line, "%s%s%s", cell.share, *cell.share != '\0' ? " · " : "",
                                cell.text);
      g_string_append_c (line, ' ');
    }
  cg_command_flush (g_string_append (line, "|\n"));
}

/* Returns the position of the first column that is no figure. */
static guint
append_figures (const CgTextTable *self, GString *line, const CgEntry *entry)
{
  guint i;

  for (i = 0; !cg_column_is_prose (self->columns->pdata[i]); i++)
    {
      const CgColumn *column = self->columns->pdata[i];
      g_auto (CgColumnText) cell = cg_column_format (column, entry);

      if (column->format == CG_FORMAT_COST)
        cg_append_right (line, cell.share, CG_SHARE_WIDTH);
      cg_append_right (line, cell.text,
                       column->format == CG_FORMAT_COST ? CG_AMOUNT_WIDTH
                                                        : get_width (column, entry->figures));
    }
  return i;
}

void
cg_text_table_print (const CgTextTable *self, const CgEntry *entry, const char *before,
                     const char *after)
{
  g_autoptr (GString) line = NULL;
  guint first;

  if (self->as_markdown)
    {
      print_markdown (self, entry);
      return;
    }
  line = g_string_new (NULL);
  first = append_figures (self, line, entry);
  for (guint i = first; i < self->columns->len; i++)
    {
      g_auto (CgColumnText) cell = cg_column_format (self->columns->pdata[i], entry);

      if (i == first)
        g_string_append_printf (line, " %s%s", before, cell.text);
      else if (*cell.text != '\0')
        g_string_append_printf (line, "  [%s]", cell.text);
    }
  cg_command_flush (g_string_append_c (g_string_append (line, after), '\n'));
}

void
cg_text_table_print_figures (const CgTextTable *self, const CgEntry *entry, const char *subject)
{
  g_autoptr (GString) line = g_string_new (NULL);

  append_figures (self, line, entry);
  g_string_append_printf (line, " %s\n", subject);
  cg_command_flush (line);
}

void
cg_text_table_clear (CgTextTable *self)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
}
