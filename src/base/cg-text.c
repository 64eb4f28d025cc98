#include "base/cg-text.h"

#define CONTROL_PICTURES 0x2400

char *
cg_text_for_bytes (const char *bytes)
{
  g_autofree char *valid = g_utf8_make_valid (bytes, -1);
  GString *text = g_string_sized_new (strlen (valid));

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      const gunichar c = g_utf8_get_char (p);

      if (c < ' ')
        g_string_append_unichar (text, CONTROL_PICTURES + c);
      else
        g_string_append_unichar (text, g_unichar_iscntrl (c) ? 0xfffd : c);
    }
  return g_string_free (text, FALSE);
}

const char *
cg_text_get_basename (const char *path)
{
  const char *name = path;

  for (const char *p = path; *p != '\0'; p++)
    if ((*p == '/' || *p == '\\') && p[1] != '\0')
      name = p + 1;
  return name;
}

gboolean
cg_text_is_formula (const char *text)
{
  const char first = text[strspn (text, " ")];

  return first != '\0' && strchr ("=+-@", first) != NULL;
}

char *
cg_text_for_exact_count (CgCost count)
{
  return count == CG_COST_UNKNOWN ? g_strdup ("") : g_strdup_printf ("%'" G_GINT64_FORMAT, count);
}

char *
cg_text_truncate (const char *text, glong max_chars)
{
  const char *end = text;

  for (glong i = 0; i < max_chars && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
}
