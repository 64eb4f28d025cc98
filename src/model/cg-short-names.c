/* A name passes through a row of steps, each of which gives up something less important than the
 * next does, until it fits. No step parses a language: each only knows brackets and separators, and
 * takes time linear in the name's length. */
#include "model/cg-short-names.h"

#include <string.h>

#define ELLIPSIS "…"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define RUST_HASH_DIGITS 16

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

/* 1 where a bracket opens, -1 where one closes. "->" and "operator<" are no brackets. */
static int
get_nesting (const char *name, const char *p)
{
  if (*p == '(' || *p == '[' || *p == '{')
    return 1;
  if (*p == ')' || *p == ']' || *p == '}')
    return -1;
  if ((*p != '<' && *p != '>') || follows_operator (name, p))
    return 0;
  return *p == '<' ? 1 : p > name && p[-1] == '-' ? 0 : -1;
}

/* Steps over one character or one whole bracket. One that never closes reaches to the end. */
static const char *
step_over (const char *name, const char *p)
{
  gssize depth = 0;

  do
    depth += get_nesting (name, p++);
  while (depth > 0 && *p != '\0');
  return p;
}

/* Finds @text outside the brackets that open in [@start, @end). */
static const char *
find_outside (const char *name, const char *start, const char *end, const char *text)
{
  for (const char *p = start; p < end; p = step_over (name, p))
    if (strncmp (p, text, strlen (text)) == 0)
      return p;
  return NULL;
}

static gsize
measure_version (const char *p)
{
  const gsize n_signs = p[0] != '@' ? 0 : p[1] == '@' ? 2 : 1;
  const char *version = p + n_signs;
  gsize length;

  if (n_signs == 0 || !g_ascii_isupper (*version))
    return 0;
  length = strspn (version, UPPER DIGITS "_.");
  if (n_signs == 2 && strncmp (version, "Base", 4) == 0)
    length = strlen ("Base");
  else if (n_signs == 1 && memchr (version, '_', length) == NULL)
    return 0;
  return strchr ("' ", version[length]) != NULL ? n_signs + length : 0;
}

static gsize
measure_tag (const char *p)
{
  if (strncmp (p, "::h", 3) == 0 && strspn (p + 3, DIGITS "abcdef") == RUST_HASH_DIGITS)
    return 3 + RUST_HASH_DIGITS;
  if (strncmp (p, "[abi:", 5) == 0 || strncmp (p, " [clone ", 8) == 0)
    return (gsize) (step_over (p, p + (*p == ' ')) - p);
  return 0;
}

/* Leaves out each piece for which @measure gives a length. */
static char *
drop_pieces (const char *name, gsize (*measure) (const char *))
{
  GString *text = g_string_sized_new (strlen (name));

  for (const char *p = name; *p != '\0';)
    {
      const gsize length = p > name ? measure (p) : 0;

      if (length == 0)
        g_string_append_c (text, *p);
      p += MAX (length, 1);
    }
  return g_string_free (text, FALSE);
}

char *
cg_text_drop_version (const char *name)
{
  return strchr (name, '@') != NULL ? drop_pieces (name, measure_version) : g_strdup (name);
}

static char *
drop_tags (const char *name)
{
  return drop_pieces (name, measure_tag);
}

/* Replaces what stands inside brackets by an ellipsis. Those that are a name themselves stay, as in
 * "(below main)", "<lambda>", "Foo.<init>" and Go's "(*Server)". */
static char *
collapse_brackets (const char *name, char open, char close)
{
  GString *text = g_string_new (NULL);

  for (const char *p = name; *p != '\0';)
    {
      const char *end = *p == open ? step_over (name, p) : p + 1;
      const gsize length = (gsize) (end - p);
      const gboolean is_attached =
          p > name && (strchr (" :.", p[-1]) == NULL || follows_operator (name, p - 1));
      /* Rust's "sort::<T, F>" */
      const gboolean is_turbofish = open == '<' && p > name && p[-1] == ':'
                                    && strncmp (p, "<lambda", strlen ("<lambda")) != 0;

      if (length > 2 && end[-1] == close && (is_attached || is_turbofish))
        {
          if (is_turbofish && text->len >= 2 && text->str[text->len - 2] == ':')
            g_string_truncate (text, text->len - 2);
          g_string_append_printf (text, "%c" ELLIPSIS "%c", open, close);
        }
      else
        g_string_append_len (text, p, (gssize) length);
      p = end;
    }
  return g_string_free (text, FALSE);
}

static char *
collapse_arguments (const char *name)
{
  return collapse_brackets (name, '(', ')');
}

/* Rust's "<Vec<T> as Drop>::drop" and "m::<impl Add for Point>::add" keep only the type. */
static char *
drop_traits (const char *name)
{
  GString *text = g_string_new (NULL);

  for (const char *p = name, *end; *p != '\0'; p = end)
    {
      const gboolean is_impl = strncmp (p, "<impl ", strlen ("<impl ")) == 0;

      end = step_over (name, p);
      if (*p == '<' && (p == name || is_impl) && end - p > 2 && end[0] == ':')
        {
          const char *trait = find_outside (name, p + 1, end, " as ");
          const char *type = is_impl ? find_outside (name, p + 1, end, " for ") : NULL;

          type = type != NULL ? type + strlen (" for ") : p + (is_impl ? strlen ("<impl ") : 1);
          g_string_append_len (text, type,
                               (trait != NULL && trait > type ? trait : end - 1) - type);
        }
      else
        g_string_append_len (text, p, end - p);
    }
  return g_string_free (text, FALSE);
}

static char *
collapse_templates (const char *name)
{
  g_autofree char *plain = collapse_brackets (name, '<', '>');

  return collapse_brackets (plain, '[', ']');
}

/* Only C++ function templates are written with their return type. */
static char *
drop_return_type (const char *name)
{
  const char *end = strstr (name, "<" ELLIPSIS ">(");
  const char *start = name;

  for (const char *p = name; end != NULL && p < end; p = step_over (name, p))
    {
      if (strncmp (p, "operator", strlen ("operator")) == 0)
        break;
      if (*p == ' ')
        start = p + 1;
    }
  return g_strdup (start);
}

/* Drops what follows the name proper: arguments and qualifiers, and the place that Python's and
 * JavaScript's profilers add, as in "visit (lib/walk.py:12)" and "visit /app/walk.js:12". */
static char *
drop_trimmings (const char *name)
{
  static const char *const trimmings[] = { " (", " /", " file:", " node:", " - " };
  GString *text = g_string_new (NULL);

  for (const char *p = name, *end; *p != '\0'; p = end)
    {
      gboolean is_over = FALSE;

      end = step_over (name, p);
      for (gsize i = 0; p > name && i < G_N_ELEMENTS (trimmings); i++)
        is_over |= strncmp (p, trimmings[i], strlen (trimmings[i])) == 0;
      if (is_over)
        break;
      if (*p == '(' && p > name && strchr (" :.", p[-1]) == NULL && !follows_operator (name, p))
        end += strncmp (end, " const", strlen (" const")) == 0 ? strlen (" const") : 0;
      else
        g_string_append_len (text, p, end - p);
    }
  return g_string_free (text, FALSE);
}

/* Whether the component at @p says nothing without the one before it. */
static gboolean
is_anonymous (const char *p)
{
  static const char *const words[] = { "operator", "func", "gowrap", "isra", "part", "constprop",
                                       "cold",     "lto",  "lambda", "js",   "mjs",  "ts",
                                       "py",       "php",  "rb",     "so",   "c",    "h" };

  if (strchr ("{<" DIGITS, *p) != NULL)
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strncmp (p, words[i], strlen (words[i])) == 0 && !g_ascii_isalpha (p[strlen (words[i])])
        && p[strlen (words[i])] != '_')
      return TRUE;
  return FALSE;
}

static gsize
measure_separator (const char *p)
{
  if ((p[0] == ':' && p[1] == ':') || (p[0] == '-' && p[1] == '>'))
    return 2;
  return *p == '/' || *p == '\\' || *p == '.' ? 1 : 0;
}

static char *
cut_middle (const char *name, glong length, glong max_chars)
{
  const glong tail = (max_chars - 1) / 3;
  g_autofree char *head = NULL;

  if (length <= max_chars)
    return g_strdup (name);
  head = g_utf8_substring (name, 0, max_chars - 1 - tail);
  return g_strconcat (head, ELLIPSIS, g_utf8_offset_to_pointer (name, length - tail), NULL);
}

static char *
drop_scopes (const char *name, glong max_chars)
{
  const char *rest = name;
  glong length = g_utf8_strlen (name, -1);

  for (const char *p = name; *p != '\0' && length > max_chars; p = step_over (name, p))
    {
      const char *next = p + measure_separator (p);

      if (next > p && p > rest && *next != '\0' && !is_anonymous (next))
        {
          length -= g_utf8_strlen (rest, next - rest);
          rest = next;
        }
    }
  if (rest == name || rest[-1] != '/' || length >= max_chars)
    return cut_middle (rest, length, max_chars);
  /* A short last part of a path, such as "Relu6" or "index.js", is what many names share. */
  if (length < max_chars / 2 && g_utf8_strlen (name, -1) >= max_chars)
    rest = g_utf8_offset_to_pointer (rest, length + 1 - max_chars);
  return g_strconcat (ELLIPSIS, rest, NULL);
}

static char *
shorten (const char *name, glong max_chars, gboolean takes_every_step)
{
  static char *(*const steps[]) (const char *) = {
    drop_tags,          drop_traits,      collapse_arguments,
    collapse_templates, drop_return_type, drop_trimmings,
  };
  g_autofree char *text = cg_text_drop_version (name);

  for (gsize i = 0;
       i < G_N_ELEMENTS (steps) && (takes_every_step || g_utf8_strlen (text, -1) > max_chars); i++)
    {
      g_autofree char *longer = text;

      text = steps[i](longer);
    }
  return drop_scopes (text, MAX (max_chars, 1));
}

char *
cg_text_shorten_name (const char *name, glong max_chars)
{
  return shorten (name, max_chars, FALSE);
}

char *
cg_text_brief_name (const char *name, glong max_chars)
{
  return shorten (name, max_chars, TRUE);
}
