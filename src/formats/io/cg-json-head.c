#include "formats/io/cg-json-head.h"

#define BLANKS " \t\r\n"

/* Returns the place of the closing quotation mark, or of the NUL if there is none. */
static const char *
find_string_end (const char *p)
{
  for (; *p != '\0' && *p != '"'; p++)
    p += p[0] == '\\' && p[1] != '\0';
  return p;
}

gboolean
cg_json_head_has_key (const char *head, const char *key)
{
  const char *p = head + strspn (head, BLANKS);
  gsize depth = 1;

  if (*p != '{')
    return FALSE;
  for (p++; *p != '\0' && depth > 0; p++)
    if (*p == '{' || *p == '[')
      depth++;
    else if (*p == '}' || *p == ']')
      depth--;
    else if (*p == '"')
      {
        const char *start = p + 1;

        p = find_string_end (start);
        if (*p == '\0')
          break;
        if (depth == 1 && (gsize) (p - start) == strlen (key) && g_str_has_prefix (start, key)
            && p[1 + strspn (p + 1, BLANKS)] == ':')
          return TRUE;
      }
  return FALSE;
}
