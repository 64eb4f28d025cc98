#include "formats/logs/cg-log.h"

#include "base/cg-error.h"
#include "formats/io/cg-lines.h"
#include "formats/logs/cg-plearn.h"
#include "formats/logs/cg-tflite-text.h"

#include <glib/gi18n.h>

/* No line of a report is longer. */
#define MAX_LINE_BYTES 100000

gboolean
cg_log_recognise (const char *head, gsize length)
{
  return strlen (head) == length && strspn (head, " \t\r\n") < length;
}

/* Drops a terminal's colours, and the no-break spaces of text that went through a web page. */
static void
clean_line (GString *line, const GRegex *colour)
{
  g_autofree char *plain = strchr (line->str, '\033') != NULL
                               ? g_regex_replace_literal (colour, line->str, -1, 0, "", 0, NULL)
                               : NULL;

  if (plain != NULL)
    g_string_assign (line, plain);
  g_string_replace (line, "\u00a0", " ", 0);
  g_string_truncate (line, (gsize) (cg_trim_end (line->str, line->str + line->len) - line->str));
}

gboolean
cg_log_read (const CgReading *reading, GError **error)
{
  CgProfile *profile = cg_builder_get_profile (reading->builder);
  const guint n_parts = cg_profile_count_parts (profile);
  g_autoptr (CgPlearn) plearn = cg_plearn_new (reading->builder);
  g_autoptr (CgTfliteText) tflite = cg_tflite_text_new (reading->builder);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GRegex) colour = g_regex_new ("\033\\[[0-9;]*[mK]", G_REGEX_RAW, 0, NULL);
  g_auto (CgLines) lines = { 0 };
  GError *failure = NULL;
  CgSpan text;

  cg_lines_init (&lines, reading->input);
  while (cg_lines_next_line (&lines, &text, &failure))
    {
      g_string_append_len (g_string_truncate (line, 0), text.start,
                           MIN (text.end - text.start, MAX_LINE_BYTES));
      clean_line (line, colour);
      cg_plearn_read_line (plearn, line->str, lines.number);
      cg_tflite_text_read_line (tflite, line->str, lines.number);
    }
  cg_plearn_finish (plearn);
  if (failure == NULL)
    cg_tflite_text_finish (tflite, cg_profile_count_parts (profile) == n_parts ? &failure : NULL);
  if (failure == NULL && cg_profile_count_parts (profile) == n_parts)
    cg_error_set_unknown_format (&failure);
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}
