#include "analysis/ownership/cg-rule-matcher.h"

#include "base/cg-vector.h"

#include <string.h>

typedef struct
{
  const char *text;
  gsize length;
  guint rule;
  gboolean starts_anywhere;
  gboolean ends_anywhere;
} Pattern;

typedef CG_VECTOR (Pattern) Patterns;

/* A pattern that is tied to the start is listed under its first byte, and the others under 0, so a
 * text meets only a few. Each list is in the order of the rules. */
static Patterns lists[CG_N_TRAITS][256];
static guint last_rule;

static void
add_pattern (guint rule, const char *text, gsize length)
{
  Pattern pattern = { text, length, rule, *text == '*', text[length - 1] == '*' };

  pattern.text += pattern.starts_anywhere;
  pattern.length -= MIN (length, (gsize) (pattern.starts_anywhere + pattern.ends_anywhere));
  cg_vector_push (
      &lists[cg_ownership_rules[rule].trait][pattern.starts_anywhere ? 0 : (guchar) *text],
      pattern);
}

static void
index_rules (void)
{
  static gsize is_done;

  if (!g_once_init_enter (&is_done))
    return;
  for (; cg_ownership_rules[last_rule].patterns != NULL; last_rule++)
    for (const char *p = cg_ownership_rules[last_rule].patterns; *p != '\0';)
      {
        const gsize length = strcspn (p, "|");

        add_pattern (last_rule, p, length);
        p += length + (p[length] == '|');
      }
  g_once_init_leave (&is_done, 1);
}

static gboolean
fits (const Pattern *pattern, const char *text, gsize length)
{
  if (pattern->length > length)
    return FALSE;
  if (!pattern->starts_anywhere)
    return (pattern->ends_anywhere || pattern->length == length)
           && text[pattern->length - 1] == pattern->text[pattern->length - 1]
           && memcmp (text, pattern->text, pattern->length) == 0;
  if (pattern->ends_anywhere)
    return memmem (text, length, pattern->text, pattern->length) != NULL;
  return memcmp (text + length - pattern->length, pattern->text, pattern->length) == 0;
}

static guint
match_list (const Patterns *list, const char *text, gsize length, guint best)
{
  for (gsize i = 0; i < list->length && list->items[i].rule < best; i++)
    if (fits (&list->items[i], text, length))
      return list->items[i].rule;
  return best;
}

guint
cg_ownership_rules_match (CgTrait trait, const char *text, gsize length)
{
  index_rules ();
  if (length == 0)
    return last_rule;
  return match_list (&lists[trait][0], text, length,
                     match_list (&lists[trait][(guchar) *text], text, length, last_rule));
}
