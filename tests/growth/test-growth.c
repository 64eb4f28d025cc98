/* Series: the fit, the forecast, the command, and documents that hold one. */
#include "support/cg-test.h"

#include "analysis/growth/cg-power-law.h"

#include <math.h>

static JsonObject *
find_function (JsonObject *root, const char *name)
{
  JsonArray *functions = json_object_get_array_member (root, "functions");

  for (guint i = 0; i < json_array_get_length (functions); i++)
    if (g_str_equal (
            json_object_get_string_member (json_array_get_object_element (functions, i), "name"),
            name))
      return json_array_get_object_element (functions, i);
  g_error ("There is no %s", name);
}

static double
get_number (JsonObject *root, const char *name, const char *key)
{
  return json_object_get_double_member (find_function (root, name), key);
}

static const char *
write_run (const char *value, const char *name, const char *text)
{
  g_autofree char *argument = g_strconcat (value, "=", cg_test_write (name, text), NULL);

  return g_intern_string (argument);
}

static const char *
record (const char *program, const char *size)
{
  g_autofree char *output = g_strconcat ("--callgrind-out-file=", program, size, NULL);
  g_autofree char *argument = g_strconcat (size, "=", program, size, NULL);

  g_free (run_program (0, "valgrind", "-q", "--tool=callgrind", output, program, size));
  return g_intern_string (argument);
}

static void
test_callgrind (void)
{
  const char *program = cg_test_scratch ("grow");
  const char *source = cg_test_write (
      "grow.c",
      "#include <stdlib.h>\nvolatile int sink;\n"
      "void scan (int n) { for (int i = 0; i < 900 * n; i++) sink++; }\n"
      "void dedupe (int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sink++; }\n"
      "int main (int argc, char **argv) { scan (atoi (argv[1])); dedupe (atoi (argv[1])); }\n");
  const char *runs[3];
  g_autofree char *json = NULL;
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) root = NULL;

  g_free (run_program (0, "cc", "-gdwarf-4", source, "-o", program));
  runs[0] = record (program, "100");
  runs[1] = record (program, "200");
  runs[2] = record (program, "400");
  root = cg_test_parse (json = run_cli (0, "series", "--json", runs[2], runs[0], runs[1]));
  g_assert_cmpfloat_with_epsilon (get_number (root, "scan", "exponent"), 1, 0.02);
  g_assert_cmpfloat_with_epsilon (get_number (root, "dedupe", "exponent"), 2, 0.02);
  g_assert_cmpfloat_with_epsilon (get_number (root, "main", "exponent"), 0, 0.02);
  /* It is the smaller of the two in every run. */
  text = run_cli (0, "series", runs[0], runs[1], runs[2]);
  assert_contains (text, "dedupe grows as n², and will take ");
  g_assert_cmpfloat (get_number (root, "dedupe", "forecast_share"), >, 0.6);
}

static void
test_fit (void)
{
  static const double values[] = { 1, 2, 4 }, exact[] = { 0, 0, 0 }, sampled[] = { 1, 1, 1 };
  const CgPowerLaw few = cg_power_law_fit (values, (const double[]){ 1, 4, 16 }, sampled, 3);
  const CgPowerLaw bent = cg_power_law_fit (values, (const double[]){ 100, 400, 400 }, exact, 3);

  g_assert_cmpint (cg_power_law_fit (values, (const double[]){ 1, 4, 16 }, exact, 3).fit, ==,
                   CG_FIT_GOOD);
  g_assert_cmpint (few.fit, ==, CG_FIT_POOR);
  g_assert_cmpfloat_with_epsilon (cg_power_law_get_cautious (&few, 1), 1, 1e-9);
  g_assert_cmpfloat_with_epsilon (bent.exponent, 1, 1e-9);
  g_assert_cmpfloat_with_epsilon (bent.r_squared, 0.75, 1e-9);
  g_assert_cmpfloat_with_epsilon (bent.error, sqrt (1.0 / 3), 1e-9);
  g_assert_cmpfloat_with_epsilon (
      cg_power_law_fit (values, (const double[]){ 800, 400, 200 }, exact, 3).exponent, -1, 1e-9);
  g_assert_cmpint (cg_power_law_fit (values, (const double[]){ 1, 4 }, exact, 2).fit, ==,
                   CG_FIT_UNCHECKED);
  g_assert_cmpint (cg_power_law_fit (values, (const double[]){ 0, 1, 90 }, exact, 3).fit, ==,
                   CG_FIT_POOR);
  g_assert_cmpint (cg_power_law_fit (values, (const double[]){ 0, 0, 9 }, exact, 3).fit, ==,
                   CG_FIT_NONE);
}

/* Two runs of one value are their mean, and a few stray samples do not lead the forecast. */
static void
test_document (void)
{
  const char *saved = cg_test_scratch ("series.callgaze");
  g_autofree char *json =
      run_cli (0, "series", "--json", "-o", saved, write_run ("1", "a", "m;line 900\nm;=stray 1\n"),
               write_run ("1", "b", "m;line 1100\nm;=stray 1\n"),
               write_run ("2", "c", "m;line 2000\nm;=stray 2\n"),
               write_run ("4", "d", "m;line 4000\nm;=stray 30\nm;late 5\n"));
  g_autofree char *again = run_cli (0, "series", "--json", saved);
  g_autofree char *csv = run_cli (0, "series", "--csv", saved);
  g_autoptr (JsonObject) root = cg_test_parse (json);
  g_autoptr (CgDocument) document = cg_test_load (saved);
  g_autoptr (CgAnalysis) shown = cg_test_analyse (saved, document->state);

  g_assert_cmpint (json_array_get_int_element (
                       json_object_get_array_member (find_function (root, "line"), "self"), 0),
                   ==, 1000);
  g_assert_cmpfloat (get_number (root, "line", "forecast"), ==, 40000);
  g_assert_cmpfloat (get_number (root, "=stray", "forecast_share"), <, 0.02);
  g_assert_true (json_object_get_null_member (find_function (root, "late"), "exponent"));
  g_assert_cmpstr (json, ==, again);
  assert_contains (csv, "self_1,self_2,self_4\r\n\"line\"");
  assert_contains (csv, "\"'=stray\"");
  g_assert_cmpint (document->state->page, ==, CG_PAGE_GROWTH);
  g_assert_cmpint (shown->figures->total, ==, 4035);
}

static void
test_refusals (void)
{
  const char *run = write_run ("1", "a", "m;f 9\n");

  g_free (run_cli (2, "series", run));
  g_free (run_cli (2, "series", run, run));
  g_free (run_cli (2, "series", run, cg_test_calc ()));
  g_free (run_cli (2, "series", run, write_run ("0", "b", "m;f 9\n")));
  g_free (run_cli (2, "series", run, write_run ("nan", "b", "m;f 9\n")));
  g_free (run_cli (1, "series", run, "2=missing"));
  g_free (run_cli (1, "series", cg_test_calc ()));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/growth/callgrind", test_callgrind);
  g_test_add_func ("/growth/fit", test_fit);
  g_test_add_func ("/growth/document", test_document);
  g_test_add_func ("/growth/refusals", test_refusals);
  return g_test_run ();
}
