/* What the tests of readers share: a profile as one line of text, to compare with the right one. */
#pragma once

#include "support/cg-test.h"

/* JSON is written with apostrophes in tests. Lends the path. */
static inline const char *
write_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return cg_test_write ("x", json);
}

static inline int
compare_rows (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* "NAME SELF/INCLUSIVE" for each function, by name, with stored costs divided by @divisor. */
static inline char *
describe_figures (const CgAnalysis *analysis, CgCost divisor)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < analysis->ranking->rows.length; i++)
    {
      const CgId node = analysis->ranking->rows.items[i];

      if (node < cg_symbols_count_functions (analysis->graph->symbols))
        g_ptr_array_add (rows,
                         g_strdup_printf ("%s %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT,
                                          cg_symbols_get_name (analysis->graph->symbols, node),
                                          analysis->figures->self[node] / divisor,
                                          analysis->figures->inclusive[node] / divisor));
    }
  g_ptr_array_sort (rows, compare_rows);
  g_ptr_array_add (rows, NULL);
  return g_strjoinv (", ", (char **) rows->pdata);
}

/* The figures, then " !LINE" for each warning, and " damaged" if the profile is. */
static inline char *
describe (const char *path, CgCost divisor)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autofree char *figures = describe_figures (analysis, divisor);
  GString *text = g_string_new (figures);
  guint n_warnings;
  const CgWarning *warnings = cg_profile_get_warnings (analysis->profile, &n_warnings);

  for (guint i = 0; i < n_warnings; i++)
    g_string_append_printf (text, " !%" G_GUINT64_FORMAT, warnings[i].line);
  if (cg_profile_is_damaged (analysis->profile))
    g_string_append (text, " damaged");
  return g_string_free (text, FALSE);
}

#define assert_read(path, divisor, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *read_ = describe (path, divisor);                                             \
    g_assert_cmpstr (read_, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

#define assert_text(text, expected) assert_read (cg_test_write ("x", text), 1, expected)
/* In microseconds. */
#define assert_json(text, expected) assert_read (write_json (text), 1000, expected)

static inline void
assert_refused (const char *path, const char *reason)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CgDocument) document = cg_test_try_load (path, &error);

  if (document != NULL)
    g_error ("Read instead of refused with “%s”: %s", reason, cg_test_read (path));
  assert_contains (error->message, reason);
}
