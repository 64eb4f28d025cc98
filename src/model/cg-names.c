#include "model/cg-names.h"

#include "base/cg-text.h"
#include "model/cg-demangle.h"

#include <glib/gi18n.h>

char *
cg_text_for_name (const char *name)
{
  g_autofree char *plain = cg_demangle (name);

  return *name != '\0' ? cg_text_for_bytes (plain) : g_strdup (_ ("(unknown)"));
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
