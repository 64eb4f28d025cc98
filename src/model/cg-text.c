#include "model/cg-text.h"

#include "model/cg-demangle.h"

#include <glib/gi18n.h>
#include <math.h>

#define CONTROL_PICTURES 0x2400
#define ELLIPSIS "…"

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

const char *
cg_text_get_basename (const char *path)
{
  const char *name = path;

  for (const char *p = path; *p != '\0'; p++)
    if ((*p == '/' || *p == '\\') && p[1] != '\0')
      name = p + 1;
  return name;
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

char *
cg_text_for_event (CgEventType *event)
{
  g_autofree char *name = cg_text_for_bytes (cg_event_type_get_name (event));
  g_autofree char *title = cg_text_for_bytes (cg_event_type_get_title (event));

  return g_str_equal (name, title) ? g_steal_pointer (&name)
                                   : g_strdup_printf ("%s (%s)", title, name);
}

gboolean
cg_text_is_formula (const char *text)
{
  const char first = text[strspn (text, " ")];

  return first != '\0' && strchr ("=+-@", first) != NULL;
}

typedef struct
{
  double size;
  const char *symbol;
} Step;

/* Three significant digits, in the largest step that the value reaches. */
static char *
format_in_steps (double value, const Step *steps, gsize n_steps)
{
  gsize i = n_steps - 1;
  double scaled;
  int decimals;

  while (i > 0 && fabs (value) < steps[i].size * 0.9995)
    i--;
  scaled = value / steps[i].size;
  decimals = fabs (scaled) < 9.995 ? 2 : fabs (scaled) < 99.95 ? 1 : 0;
  if (i == 0 && scaled == trunc (scaled))
    decimals = 0;
  return g_strdup_printf ("%'.*f%s%s", decimals, scaled, *steps[i].symbol != '\0' ? " " : "",
                          steps[i].symbol);
}

static char *
format_amount (CgUnit unit, double value)
{
  static const Step counts[] = {
    { 1, "" }, { 1e6, "M" }, { 1e9, "G" }, { 1e12, "T" }, { 1e15, "P" }
  };
  static const Step times[] = { { 1e-9, "ns" }, { 1e-6, "µs" }, { 1e-3, "ms" }, { 1, "s" } };
  static const Step sizes[] = {
    { 1, "B" }, { 1e3, "kB" }, { 1e6, "MB" }, { 1e9, "GB" }, { 1e12, "TB" }
  };

  if (value == 0)
    return g_strdup ("0");
  if (unit == CG_UNIT_COUNT && fabs (value) < 1)
    return g_strdup_printf ("%#.3g", value);
  if (unit == CG_UNIT_SECONDS)
    return format_in_steps (value, times, G_N_ELEMENTS (times));
  if (unit == CG_UNIT_BYTES)
    return format_in_steps (value, sizes, G_N_ELEMENTS (sizes));
  return format_in_steps (value, counts, G_N_ELEMENTS (counts));
}

char *
cg_text_for_count (CgCost count)
{
  return count == CG_COST_UNKNOWN ? g_strdup ("") : format_amount (CG_UNIT_COUNT, (double) count);
}

char *
cg_text_for_number (double number)
{
  return isnan (number) ? g_strdup ("") : format_amount (CG_UNIT_COUNT, number);
}

char *
cg_text_for_exact_count (CgCost count)
{
  return count == CG_COST_UNKNOWN ? g_strdup ("") : g_strdup_printf ("%'" G_GINT64_FORMAT, count);
}

char *
cg_text_for_cost (CgEventType *event, CgCost cost)
{
  return cg_text_for_cost_per_call (event, cost, 1);
}

char *
cg_text_for_precise_cost (CgEventType *event, CgCost cost)
{
  if (cg_event_type_get_unit (event) == CG_UNIT_COUNT && cg_event_type_get_scale (event) == 1)
    return cg_text_for_exact_count (cost);
  return cg_text_for_cost (event, cost);
}

char *
cg_text_for_cost_per_call (CgEventType *event, CgCost cost, CgCost count)
{
  if (cost == CG_COST_UNKNOWN || count <= 0)
    return g_strdup ("");
  return format_amount (cg_event_type_get_unit (event),
                        (double) cost * cg_event_type_get_scale (event) / (double) count);
}

char *
cg_text_for_share (double share, gboolean lower_bound)
{
  if (isnan (share))
    return g_strdup ("");
  /* Translators: a percentage that is a lower bound, and a plain one */
  return g_strdup_printf (lower_bound ? _ ("≥ %.1f%%") : _ ("%.1f%%"), share * 100 + 0.0);
}

char *
cg_text_truncate (const char *text, glong max_chars)
{
  const char *end = text;

  for (glong i = 0; i < max_chars && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
}
