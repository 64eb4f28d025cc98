/* PerfSuite's reports, and the XML reader under them. */

#include "analysis/events/cg-metrics.h"
#include "model/cg-positions.h"
#include "support/cg-test.h"

#include <glib/gstdio.h>
#include <math.h>

#define COUNTS(annotation, events)                                                                 \
  "<hwpcreport mode='count'><annotation>" annotation "</annotation><hwpceventdata>" events         \
  "</hwpceventdata></hwpcreport>"
#define EVENT(name, count) "<hwpcevent name='PAPI_" name "'>" count "</hwpcevent>"

static double
find_metric (const CgAnalysis *analysis, const char *name)
{
  g_autoptr (GArray) metrics = cg_metrics_compute (analysis->figures);

  for (guint i = 0; i < metrics->len; i++)
    if (g_str_equal (g_array_index (metrics, CgMetric, i).name, name))
      return g_array_index (metrics, CgMetric, i).value;
  return NAN;
}

static void
test_counts (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_source ("tests/data/perfsuite/multi-count.xml"), NULL);
  g_autoptr (GPtrArray) texts =
      cg_execution_info_describe (cg_part_get_info (cg_profile_get_part (analysis->profile, 0)));
  static const char *const expected[] = { "demo",
                                          "invented data",
                                          "2013-03-05 09:07:01",
                                          "example-host",
                                          "0123456789abcdef0123456789abcdef",
                                          "6000000000",
                                          "Example CPU" };

  g_assert_false (cg_profile_has_functions (analysis->profile));
  g_assert_cmpuint (cg_profile_count_parts (analysis->profile), ==, 2);
  g_assert_cmpint (analysis->figures->total, ==, 9000000000);
  g_assert_cmpfloat_with_epsilon (find_metric (analysis, "instructions_per_cycle"), 9.5 / 9, 1e-9);
  g_assert_cmpfloat_with_epsilon (find_metric (analysis, "mips_wall"), 9500 / 3.0, 1e-6);
  g_assert_true (isnan (find_metric (analysis, "mflops_wall")));
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_true (g_ptr_array_find_with_equal_func (texts, expected[i], g_str_equal, NULL));
}

static void
test_zero_divisor (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      COUNTS ("", EVENT ("TOT_CYC", "0") EVENT ("TOT_INS", "5") EVENT ("TOT_IIS", "10")));

  g_assert_true (isnan (find_metric (analysis, "instructions_per_cycle")));
  g_assert_cmpfloat (find_metric (analysis, "completed_per_issued"), ==, 0.5);
}

static void
test_folder (void)
{
  const char *configuration = cg_test_write ("events.xml", "<ps_hwpc_eventlist class='PAPI'/>");
  g_autofree char *refusal = run_cli (1, "report", configuration);
  g_autoptr (CgAnalysis) analysis = NULL;

  assert_contains (refusal, "configuration file");
  cg_test_write ("a.2.xml", COUNTS ("", EVENT ("TOT_CYC", "3")));
  cg_test_write ("a.10.xml", COUNTS ("", EVENT ("TOT_CYC", "4")));
  cg_test_write ("job.log", "Done");
  analysis = cg_test_analyse (cg_test_scratch (""), NULL);
  g_assert_cmpint (analysis->figures->total, ==, 7);
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (analysis->profile, 1)), ==, "a.10.xml");
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
}

static void
test_raw_addresses (void)
{
  const char *report = cg_test_make_raw_report ();
  g_autofree char *unnamed = run_cli (0, "report", "--json", report);
  g_autofree char *named =
      run_cli (0, "report", "--json", "--binary", cg_test_scratch ("elsewhere/spin"), report);
  g_autofree char *other_build = NULL;
  g_autoptr (CgAnalysis) analysis = NULL;
  CgSiteIter iter;

  assert_contains (unnamed, "\"spin+0x");
  assert_contains (unnamed, "was not found");
  assert_contains (named, "\"hot\"");
  g_assert_cmpint (g_rename (cg_test_scratch ("elsewhere/spin"), cg_test_scratch ("spin")), ==, 0);
  analysis = cg_test_analyse (report, NULL);
  assert_figures (analysis, "hot", 7, 7, CG_COST_UNKNOWN);
  cg_site_iter_init (&iter, analysis->graph->symbols, cg_profile_get_records (analysis->profile, 0),
                     0);
  g_assert_true (cg_site_iter_next (&iter));
  g_assert_cmpuint (iter.site.position.line, ==, 2);
  g_assert_true (g_str_has_suffix (
      cg_symbols_get_string (analysis->graph->symbols, iter.site.position.file), "spin.c"));
  cg_site_iter_clear (&iter);

  g_free (run_program (0, "cc", "-O1", cg_test_scratch ("spin.c"), "-o", cg_test_scratch ("spin")));
  other_build = run_cli (0, "report", "--json", report);
  assert_contains (other_build, "another MD5");
  assert_contains (other_build, "\"spin+0x");
}

static void
test_external_entities (void)
{
  g_autofree char *text = g_strdup_printf (
      "<!DOCTYPE hwpcreport SYSTEM '%s' [<!ENTITY file SYSTEM '%s'>]>" COUNTS (
          "a&file;&declared;", EVENT ("TOT_CYC", "1")),
      cg_test_write ("dtd", "<!ENTITY declared 'private'>"), cg_test_write ("entity", "private"));
  g_autofree char *report = run_cli (0, "report", "--json", cg_test_write ("report", text));

  assert_contains (report, "\"a\"");
  g_assert_null (strstr (report, "private"));
}

static void
test_entity_expansion (void)
{
  g_autoptr (GString) text = g_string_new ("<!DOCTYPE hwpcreport [<!ENTITY e0 'ha'>");
  g_autofree char *message = NULL;

  for (int i = 1; i <= 40; i++)
    g_string_append_printf (text, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
  g_string_append (text, "]>\n" COUNTS ("&e40;", EVENT ("TOT_CYC", "1")));
  message = run_cli (1, "report", cg_test_write ("report", text->str));
  assert_contains (message, "ine 2");
}

static void
test_cut_short (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "<multihwpcreport>\n" COUNTS ("", EVENT ("TOT_CYC", "3")) "\n<hwpcreport><hwpc");
  guint n_warnings;

  g_assert_cmpint (analysis->figures->total, ==, 3);
  g_assert_cmpuint (cg_profile_get_warnings (analysis->profile, &n_warnings)->line, ==, 3);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/perfsuite/counts", test_counts);
  g_test_add_func ("/perfsuite/zero-divisor", test_zero_divisor);
  g_test_add_func ("/perfsuite/folder", test_folder);
  g_test_add_func ("/perfsuite/raw-addresses", test_raw_addresses);
  g_test_add_func ("/perfsuite/external-entities", test_external_entities);
  g_test_add_func ("/perfsuite/entity-expansion", test_entity_expansion);
  g_test_add_func ("/perfsuite/cut-short", test_cut_short);
  return g_test_run ();
}
