#include "formats/logs/cg-resaved-csv.h"

#define SEPARATORS ",;\t"
#define FIRST_HEADING "node type"
#define MAX_COLUMNS 64

static const char *const headings[] = { FIRST_HEADING, "start",  "first",        "avg_ms", "%",
                                        "cdf%",        "mem KB", "times called", "name",   NULL };

/* Returns the cells, with their blanks but without their quotation marks. */
static GPtrArray *
split (const char *p, char separator)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  do
    {
      GString *cell = g_string_new (NULL);

      if (p[strspn (p, " ")] == '"')
        {
          for (p = strchr (p, '"') + 1; *p != '\0' && (*p != '"' || p[1] == '"');
               p += *p == '"' ? 2 : 1)
            g_string_append_c (cell, *p);
          p += *p == '"';
        }
      for (; *p != '\0' && *p != separator; p++)
        g_string_append_c (cell, *p);
      g_ptr_array_add (cells, g_string_free (cell, FALSE));
    }
  while (*p++ != '\0');
  return cells;
}

static void
read_heading (CgResavedCsv *self, const char *line, char separator)
{
  g_autoptr (GPtrArray) cells = split (line, separator);
  guint64 added = 0;

  *self = (CgResavedCsv){ .separator = separator };
  for (guint i = 0; i < MIN (cells->len, MAX_COLUMNS); i++)
    if (g_str_equal (g_strstrip (cells->pdata[i]), "name"))
      *self = (CgResavedCsv){ separator, added, i + 1 < cells->len };
    else if (!g_strv_contains (headings, cells->pdata[i]))
      added |= G_GUINT64_CONSTANT (1) << i;
}

/* Before the first heading, a line that a spreadsheet wrote ends in its separator or is quoted. */
static char
guess_separator (const char *line)
{
  const char last = line[strlen (line) - (*line != '\0')];
  const char *after = *line == '"' ? strchr (line + 1, '"') : NULL;

  if (after != NULL)
    return (char) (after[1] == ';' || after[1] == '\t' ? after[1] : ',');
  return (char) (last == ',' || last == ';' ? last : '\0');
}

/* Makes "78,88 %" into "78.88%", and leaves what is no number. Returns whether it is a share. */
static gboolean
restore_number (char *cell)
{
  char *out = cell;

  if (cell[strspn (cell, G_CSET_DIGITS " ,.%+-Eenaif")] != '\0'
      || strpbrk (cell, G_CSET_DIGITS "%") == NULL)
    return FALSE;
  for (const char *p = cell; *p != '\0'; p++)
    if (*p != ' ' || p == cell)
      *out++ = (char) (*p == ',' ? '.' : g_ascii_tolower (*p));
  *out = '\0';
  return out[-1] == '%';
}

static gssize
count_open_brackets (const char *text)
{
  gssize count = 0;

  for (; *text != '\0'; text++)
    count += (*text == '[') - (*text == ']');
  return count;
}

/* Two shares, the memory and the calls come before the name. The earliest tool left the commas in a
 * name's list of tensors, which then goes on in the next cells. */
static void
restore_row (const CgResavedCsv *self, GPtrArray *cells)
{
  guint name = 0;
  gssize n_open = 0;

  for (guint i = 1, n_shares = 0; i < cells->len && (name == 0 || i < name); i++)
    if (restore_number (cells->pdata[i]) && ++n_shares == 2)
      name = i + 3;
  for (guint i = name; self->has_later_columns && name > 0 && i < cells->len; i++)
    if ((n_open += count_open_brackets (cells->pdata[i])) <= 0)
      g_ptr_array_set_size (cells, (int) i + 1);
}

char *
cg_resaved_csv_restore (CgResavedCsv *self, const char *line)
{
  const char *heading = strstr (line, FIRST_HEADING);
  g_autoptr (GPtrArray) cells = NULL;
  char separator;

  if (heading != NULL)
    {
      const char *after = heading + strlen (FIRST_HEADING);

      after += *after == '"';
      if (*after == ']')
        self->separator = '\0';
      else if (*after != '\0' && strchr (SEPARATORS, *after) != NULL)
        read_heading (self, line, *after);
    }
  separator = (char) (self->separator != '\0' ? self->separator : guess_separator (line));
  if (separator == '\0')
    return NULL;
  cells = split (line, separator);
  if (self->separator != '\0' && strchr (line, '%') != NULL)
    {
      for (guint i = MIN (cells->len, MAX_COLUMNS); i-- > 0;)
        if (self->added_columns >> i & 1)
          g_ptr_array_remove_index (cells, i);
      restore_row (self, cells);
    }
  while (cells->len > 0 && *g_strchomp (cells->pdata[cells->len - 1]) == '\0')
    g_ptr_array_set_size (cells, (int) cells->len - 1);
  g_ptr_array_add (cells, NULL);
  return g_strjoinv (",", (char **) cells->pdata);
}
