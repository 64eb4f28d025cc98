/* Derived events that users define. */

#include "analysis/events/cg-formula-events.h"
#include "formats/document/cg-kept-events.h"
#include "support/cg-test.h"

#include <math.h>

#define RUN                                                                                        \
  "events: A B x-y\nfn=main\n1 10 0 1\ncfn=work\ncalls=1 1\n2 90 30 2\nfn=work\n1 90 30 2\n"

static void
test_arithmetic (void)
{
  static const struct
  {
    const char *text;
    double value;
  } cases[] = { { "a + 2 * b", 12 },
                { "(a + 2) * b", 24 },
                { "a - b - 1", 2 },
                { "a / b / 2", 1 },
                { "-a * -b", 18 },
                { "min(a, b) + max(a, b, 1e1)", 13 },
                { "\"a \"\"1\"\"\" + 10 * b", 36 } };
  static const double values[] = { 6, 3 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CgFormula) formula = cg_formula_parse (cases[i].text, NULL, NULL);

      g_assert_nonnull (formula);
      g_assert_cmpfloat (cg_formula_evaluate (formula, values), ==, cases[i].value);
    }
}

static void
test_error_places (void)
{
  static const struct
  {
    const char *text;
    gsize start;
  } cases[] = { { "a + * b", 4 }, { "a + b)", 5 }, { "a ? b", 2 }, { "a + \"b", 4 }, { "a +", 2 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      CgFormulaSpan culprit;

      g_assert_null (cg_formula_parse (cases[i].text, &culprit, &error));
      g_assert_error (error, CG_ERROR, CG_ERROR_FORMULA);
      g_assert_cmpuint (culprit.start, ==, cases[i].start);
    }
}

static double
get_value (const char *json, const char *function, const char *key)
{
  g_autoptr (JsonObject) report = cg_test_parse (json);
  JsonArray *functions = json_object_get_array_member (report, "functions");

  for (guint i = 0; i < json_array_get_length (functions); i++)
    {
      JsonObject *item = json_array_get_object_element (functions, i);

      if (g_str_equal (json_object_get_string_member (item, "name"), function))
        return json_object_get_null_member (item, key)
                   ? NAN
                   : json_object_get_double_member (item, key)
                         * json_object_get_double_member (
                             json_object_get_object_member (report, "event"), "scale");
    }
  g_assert_not_reached ();
}

static void
test_ratio_for_each_row (void)
{
  const char *saved = cg_test_scratch ("saved.callgaze");
  g_autofree char *json = NULL;

  g_free (run_cli (0, "convert", "--define", "r=sum / B", "--define", "sum=A + \"x-y\"",
                   cg_test_write ("run", RUN), "-o", saved));
  json = run_cli (0, "report", "--json", "--event", "r", saved);
  g_assert_cmpfloat_with_epsilon (get_value (json, "work", "self"), 92 / 30.0, 1e-6);
  g_assert_cmpfloat_with_epsilon (get_value (json, "main", "inclusive"), 103 / 30.0, 1e-6);
  g_assert_true (isnan (get_value (json, "main", "self")));
}

static void
test_refusals (void)
{
  const char *path = cg_test_write ("run", RUN);
  g_autofree char *circular =
      run_cli (2, "report", "--define", "p=A + q", "--define", "q=2 * p", path);
  g_autofree char *unknown = run_cli (2, "report", "--define", "p=A + C", path);
  g_autofree char *taken = run_cli (2, "report", "--define", "A=B", path);

  assert_contains (circular, "by itself");
  assert_contains (unknown, "character 5");
  assert_contains (taken, "no other has");
}

static void
test_kept (void)
{
  g_autoptr (CgUserEvent) fitting = cg_user_event_new ("double", "2 * A", NULL);
  g_autoptr (CgUserEvent) foreign = cg_user_event_new ("other", "2 * Ir", NULL);
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("run", RUN));
  g_autoptr (GPtrArray) kept = NULL;
  g_autoptr (CgAnnotations) annotations = NULL;

  g_assert_true (cg_kept_events_replace (NULL, fitting, NULL));
  g_assert_true (cg_kept_events_replace (NULL, foreign, NULL));
  kept = cg_kept_events_read (NULL);
  g_assert_cmpuint (kept->len, ==, 2);
  annotations = cg_user_events_adopt (document->annotations, kept, document->profile);
  g_assert_cmpuint (annotations->formulas->len, ==, 1);
  g_assert_nonnull (cg_user_events_find (annotations->formulas, "double"));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/formulas/arithmetic", test_arithmetic);
  g_test_add_func ("/formulas/error-places", test_error_places);
  g_test_add_func ("/formulas/ratio-for-each-row", test_ratio_for_each_row);
  g_test_add_func ("/formulas/refusals", test_refusals);
  g_test_add_func ("/formulas/kept", test_kept);
  return g_test_run ();
}
