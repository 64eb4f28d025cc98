#include "formats/io/cg-lines.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

void
cg_lines_init (CgLines *self, CgInput *input)
{
  *self = (CgLines){ .input = input, .straddling = g_string_new (NULL) };
}

void
cg_lines_clear (CgLines *self)
{
  if (self->straddling != NULL)
    g_string_free (g_steal_pointer (&self->straddling), TRUE);
}

/* Collects a line that runs on past the current block. It is left empty at the end of the input. */
static gboolean
collect_straddling_line (CgLines *self, GError **error)
{
  GString *line = g_string_truncate (self->straddling, 0);

  for (;;)
    {
      gsize length = (gsize) (self->end - self->next);
      const char *newline = length > 0 ? memchr (self->next, '\n', length) : NULL;
      const char *stop = newline != NULL ? newline + 1 : self->end;

      if (length > 0)
        g_string_append_len (line, self->next, stop - self->next);
      self->next = stop;
      if (line->len > CG_MAX_LINE_BYTES)
        {
          g_set_error (error, CG_ERROR, CG_ERROR_LIMIT,
                       _ ("A line is longer than the limit of %u MiB"),
                       (guint) (CG_MAX_LINE_BYTES >> 20));
          return FALSE;
        }
      if (newline != NULL)
        return TRUE;

      if (!cg_input_read (self->input, &self->next, &length, error))
        return FALSE;
      if (length == 0)
        {
          self->next = self->end = NULL;
          self->lacks_last_newline |= line->len > 0;
          if (line->len > 0)
            g_string_append_c (line, '\n');
          return TRUE;
        }
      self->end = self->next + length;
    }
}

gboolean
cg_lines_next (CgLines *self, const char **start, const char **end, GError **error)
{
  const char *newline =
      self->next != self->end ? memrchr (self->next, '\n', (gsize) (self->end - self->next)) : NULL;

  if (newline != NULL)
    {
      *start = self->next;
      *end = self->next = newline + 1;
      return TRUE;
    }
  if (!collect_straddling_line (self, error))
    return FALSE;
  *start = self->straddling->str;
  *end = self->straddling->str + self->straddling->len;
  return self->straddling->len > 0;
}
