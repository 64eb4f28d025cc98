/* Files that are easy to misread, in data/misreads, and their right figures in data/misreads.tsv.
 */

#include "support/cg-test.h"

#include <math.h>

enum
{
  FILE_NAME,
  OPTIONS,
  EVENT,
  FUNCTION,
  SELF,
  INCLUSIVE,
  CALLS,
  BASIS, /* "stored", "scaled" to the unit, or a "share" of the total */
};

static gboolean
is_near (double value, const char *expected)
{
  const double right = g_ascii_strtod (expected, NULL);

  return *expected == '\0' || fabs (value - right) <= fabs (right) * 1e-9;
}

static gboolean
has_function (JsonObject *report, char *const *row, double factor)
{
  JsonArray *functions = json_object_get_array_member (report, "functions");

  for (guint i = 0; i < json_array_get_length (functions); i++)
    {
      JsonObject *function = json_array_get_object_element (functions, i);

      if ((g_str_equal (row[FUNCTION], "(top)")
           || g_str_equal (row[FUNCTION], json_object_get_string_member (function, "name")))
          && is_near (json_object_get_double_member (function, "self") * factor, row[SELF])
          && is_near (json_object_get_double_member (function, "inclusive") * factor,
                      row[INCLUSIVE])
          && (*row[CALLS] == '\0'
              || is_near (json_object_get_double_member (function, "calls"), row[CALLS])))
        return TRUE;
    }
  return FALSE;
}

/* A function in parentheses stands for something else in the report. */
static gboolean
holds (JsonObject *report, char *const *row)
{
  JsonObject *event = json_object_get_object_member (report, "event");
  JsonArray *warnings = json_object_get_array_member (report, "warnings");
  const double total = json_object_get_double_member (event, "total");
  const double factor = g_str_equal (row[BASIS], "share") ? 1 / total
                        : g_str_equal (row[BASIS], "scaled")
                            ? json_object_get_double_member (event, "scale")
                            : 1;
  const gboolean is_parts = g_str_equal (row[FUNCTION], "(parts)");

  if (g_str_equal (row[FUNCTION], "(total)"))
    return is_near (total * factor, row[SELF]);
  if (is_parts || g_str_equal (row[FUNCTION], "(functions)"))
    return is_near (json_array_get_length (
                        json_object_get_array_member (report, is_parts ? "parts" : "functions")),
                    row[SELF]);
  if (g_str_equal (row[FUNCTION], "(warning)"))
    return json_array_get_length (warnings) == 1
           && is_near (
               json_object_get_double_member (json_array_get_object_element (warnings, 0), "line"),
               row[SELF]);
  return has_function (report, row, factor);
}

static void
test_table (void)
{
  g_autofree char *table = cg_test_read (cg_test_source ("tests/data/misreads.tsv"));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (table), "\n", 0);

  g_assert_cmpuint (g_strv_length (lines), >, 100);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", 0);
      g_auto (GStrv) options = g_strsplit (row[OPTIONS], " ", 0);
      g_autofree char *path =
          g_build_filename (cg_test_source ("tests/data/misreads"), row[FILE_NAME], NULL);
      g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
      const gboolean is_refused = g_str_equal (row[FUNCTION], "(refused)");
      g_auto (GStrv) argv = NULL;
      g_autofree char *output = NULL;
      g_autoptr (JsonObject) report = NULL;

      g_strv_builder_add_many (builder, cg_test_get_cli (), "report", "--json", "--limit=0", path,
                               *row[EVENT] != '\0' ? "--event" : NULL, row[EVENT], NULL);
      g_strv_builder_addv (builder, (const char **) options);
      argv = g_strv_builder_end (builder);
      output = cg_test_run (is_refused ? 1 : 0, (const char *const *) argv);
      report = is_refused ? NULL : cg_test_parse (output);
      if (report != NULL && !holds (report, row))
        g_test_fail_printf ("This does not hold: %s", *line);
    }
}

/* Only the first has sampled both functions that are called "visit". */
static void
test_namesakes (void)
{
  g_autofree char *json = run_cli (
      0, "compare", "--json", cg_test_source ("tests/data/misreads/namesakes-before.cpuprofile"),
      cg_test_source ("tests/data/misreads/namesakes-after.cpuprofile"));
  g_autoptr (JsonObject) report = cg_test_parse (json);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (report, "functions")), ==,
                    2);
  assert_contains (json, "visit (line:21:5)");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/misreads/table", test_table);
  g_test_add_func ("/misreads/namesakes", test_namesakes);
  return g_test_run ();
}
