#include "model/cg-names.h"

#include "base/cg-text.h"
#include "model/cg-demangle.h"

#include <glib/gi18n.h>

#define ELLIPSIS "…"

char *
cg_text_for_name (const char *name)
{
  g_autofree char *plain = cg_demangle (name);

  return *name != '\0' ? cg_text_for_bytes (plain) : g_strdup (_ ("(unknown)"));
}

static gboolean
follows_operator (const char *name, const char *p)
{
  static const char word[] = "operator";
  const char *end = p;

  while (end > name && p - end < 2 && strchr ("<>-=", end[-1]) != NULL)
    end--;
  return end - name >= (gssize) strlen (word)
         && strncmp (end - strlen (word), word, strlen (word)) == 0;
}

/* Replaces what stands inside brackets by an ellipsis. Brackets that open a name or a scope, as in
 * "(below main)" and "<lambda>", are the name itself and stay. */
static char *
collapse_brackets (const char *name, char open, char close)
{
  GString *text = g_string_new (NULL);
  const char *inside = NULL;
  gsize depth = 0;

  for (const char *p = name; *p != '\0'; p++)
    {
      if (depth > 0)
        {
          depth += *p == open;
          depth -= *p == close;
          if (depth == 0)
            g_string_append_printf (text, "%s%c", p > inside ? ELLIPSIS : "", close);
          continue;
        }
      g_string_append_c (text, *p);
      if (*p == open && p > name && strchr (" :", p[-1]) == NULL
          && !(open == '<' && follows_operator (name, p)))
        {
          depth = 1;
          inside = p + 1;
        }
    }
  if (depth > 0)
    g_string_append (text, inside);
  return g_string_free (text, FALSE);
}

static char *
cut_middle (const char *name, glong max_chars)
{
  const glong length = g_utf8_strlen (name, -1);
  const glong tail = (max_chars - 1) / 2;
  g_autofree char *head = NULL;

  if (length <= max_chars)
    return g_strdup (name);
  head = g_utf8_substring (name, 0, max_chars - 1 - tail);
  return g_strconcat (head, ELLIPSIS, g_utf8_offset_to_pointer (name, length - tail), NULL);
}

char *
cg_text_shorten_name (const char *name, glong max_chars)
{
  g_autofree char *without_arguments = NULL;
  g_autofree char *plain = NULL;
  const char *rest;
  glong length;

  if (g_utf8_strlen (name, -1) <= max_chars)
    return g_strdup (name);
  without_arguments = collapse_brackets (name, '(', ')');
  if (g_utf8_strlen (without_arguments, -1) <= max_chars)
    return g_steal_pointer (&without_arguments);

  rest = plain = collapse_brackets (without_arguments, '<', '>');
  length = g_utf8_strlen (plain, -1);
  for (const char *p = plain; *p != '\0' && length + (rest != plain) > max_chars; p++)
    if (p[1] != '\0' && (*p == '/' || *p == '\\' || (p > plain && p[-1] == ':' && *p == ':')))
      {
        length -= g_utf8_strlen (rest, p + 1 - rest);
        rest = p + 1;
      }
  /* A short last part of a path, such as "Relu6" or "index.js", is what many names share. */
  if (rest != plain && rest[-1] != ':' && length < max_chars / 2)
    rest = g_utf8_offset_to_pointer (rest, length + 1 - max_chars);
  if (rest != plain && length < max_chars)
    return g_strconcat (ELLIPSIS, rest, NULL);
  return cut_middle (rest, max_chars);
}

gsize
cg_text_get_class_length (const char *name)
{
  static const char anonymous[] = "(anonymous namespace)";
  gsize length = 0;
  gsize depth = 0;

  for (const char *p = name; *p != '\0'; p++)
    {
      const gboolean arrow = p[0] == '-' && p[1] == '>';

      if (*p == 'o' && depth == 0 && length > 0 && p == name + length + 2
          && g_str_has_prefix (p, "operator"))
        break;
      if (*p == '(' && g_str_has_prefix (p, anonymous))
        p += strlen (anonymous) - 1;
      else if (*p == '(' && depth == 0)
        break;
      else if (arrow || (p[0] == ':' && p[1] == ':'))
        {
          if (depth == 0)
            length = (gsize) (p - name);
          p++;
        }
      else if (*p == '<')
        depth++;
      else if (*p == '>' && depth > 0)
        depth--;
    }
  return length;
}
