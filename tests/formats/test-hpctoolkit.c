/* Both kinds of HPCToolkit database. ./make-ranks says what is in the generated ones. */

#include "analysis/costs/cg-part-costs.h"
#include "render/cg-part-plot.h"
#include "support/cg-test.h"

#include <math.h>

#define MILLISECONDS(analysis, cost)                                                               \
  ((double) (cost) *cg_event_type_get_scale (cg_figures_get_event_type ((analysis)->figures)) * 1e3)

#define EXPERIMENT(metrics, tree)                                                                  \
  "<HPCToolkitExperiment version='2.1'><Header "                                                   \
  "n='demo'/><SecCallPathProfile><SecHeader><MetricTable>" metrics                                 \
  "</MetricTable><FileTable><File i='1' n='demo.c'/></FileTable><ProcedureTable><Procedure i='2' " \
  "n='main'/><Procedure i='3' n='f'/></ProcedureTable></SecHeader>\n<SecCallPathProfileData>" tree \
  "</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>"

static void
test_ranks (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_make_ranks ("4", "3"), NULL);
  const CgId work = cg_test_find (analysis, "work2");
  CgPartCosts *costs = cg_part_costs_new (analysis->profile, analysis->figures, work);
  const CgPartPlot wide = { costs, analysis->figures->parts, 0, { 0, 0, 400, 100 } };
  const CgPartPlot narrow = { costs, analysis->figures->parts, 0, { 0, 0, 4, 100 } };

  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (analysis->profile, 3)), ==, "Rank 3");
  g_assert_cmpfloat_with_epsilon (MILLISECONDS (analysis, analysis->figures->total), 60, 1e-6);
  g_assert_cmpfloat_with_epsilon (MILLISECONDS (analysis, analysis->figures->self[work]), 20, 1e-6);
  g_assert_cmpfloat_with_epsilon (MILLISECONDS (analysis, costs->minimum), 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (MILLISECONDS (analysis, costs->mean), 5, 1e-6);
  g_assert_cmpfloat_with_epsilon (MILLISECONDS (analysis, costs->maximum), 8, 1e-6);
  g_assert_cmpfloat_with_epsilon (cg_part_costs_get_imbalance (costs), 0.6, 1e-6);
  g_assert_cmpuint (cg_part_plot_pick (&wide, 250), ==, 2);
  g_assert_cmpuint (cg_part_plot_pick (&narrow, 0), ==, 1);
  cg_part_costs_unref (costs);
}

static void
test_loops_and_lines (void)
{
  g_autofree char *meta = g_build_filename (cg_test_make_ranks ("2", "2"), "meta.db", NULL);
  g_autofree char *report = run_cli (0, "report", "--tree", "top-down", meta);
  g_autofree char *callers = run_cli (0, "report", "--tree", "bottom-up", meta);

  assert_contains (report, "loop at line 10");
  assert_contains (report, "line 101");
  assert_contains (report, "line 102");
  /* Callers are functions. */
  g_assert_null (strstr (callers, "line"));
}

static void
test_raw_metrics (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      EXPERIMENT ("<Metric i='0' n='misses' v='raw' t='nil'/>",
                  "<PF n='2' f='1'><S l='2'><M n='0' v='1'/></S><C l='3'><PF n='3' f='1'><L "
                  "l='7'><S l='8'><M n='0' v='10'/></S></L><C l='9'><PF n='3' f='1'><S l='8'><M "
                  "n='0' v='100'/></S></PF></C></PF></C></PF>"));

  assert_figures (analysis, "main", 1, 111, CG_COST_UNKNOWN);
  assert_figures (analysis, "f", 110, 110, CG_COST_UNKNOWN);
}

static void
test_pairs_and_statistics (void)
{
  const char *path = cg_test_write (
      "experiment.xml",
      EXPERIMENT ("<Metric i='0' n='ops:Sum (I)' v='derived-incr' t='inclusive'/><Metric i='1' "
                  "n='ops:Sum (E)' v='derived-incr' t='exclusive'/><Metric i='2' n='ops:Max (I)' "
                  "v='derived-incr' t='inclusive'/>",
                  "<M n='0' v='30'/><PF n='2' f='1'><M n='0' v='30'/><M n='1' v='10'/><M n='2' "
                  "v='17'/><C l='3'><M n='0' v='20'/><PF n='3' f='1'><M n='0' v='20'/><M n='1' "
                  "v='20'/><M n='2' v='12'/></PF></C></PF>"));
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) sums = cg_test_analyse (path, NULL);
  g_autoptr (CgAnalysis) maxima = NULL;
  CgEventType *event;
  g_autofree char *tree = NULL;

  g_assert_cmpuint (cg_profile_count_events (sums->profile), ==, 2);
  assert_figures (sums, "main", 10, 30, CG_COST_UNKNOWN);
  state->event = g_strdup ("ops:Max (I)");
  maxima = cg_test_analyse (path, state);
  event = cg_figures_get_event_type (maxima->figures);
  g_assert_cmpint (cg_event_type_get_kind (event), ==, CG_EVENT_POINT);
  /* A maximum is true of its row in the tree, and of nothing else. */
  g_assert_cmpint (cg_figures_get_cost (maxima->figures, cg_test_find (maxima, "main")), ==,
                   CG_COST_UNKNOWN);
  tree = run_cli (0, "report", "--tree", "top-down", "--event", state->event, path);
  assert_contains (tree, " 17");
  assert_contains (tree, " 12");
}

static void
test_malformed (void)
{
  g_autofree char *message =
      run_cli (1, "report", cg_test_write ("experiment.xml", EXPERIMENT ("", "<PF n='2'></C>")));

  assert_contains (message, "ine 2");
}

/* Whatever is written over an offset or count, the result is a profile or an error. */
static void
test_mutations (void)
{
  const char *folder = cg_test_make_ranks ("3", "4");
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  guint n_refused = 0;

  for (guint round = 0; round < 600; round++)
    {
      g_autofree char *path =
          g_build_filename (folder, round % 2 == 0 ? "meta.db" : "profile.db", NULL);
      g_autoptr (GBytes) original = cg_test_read_bytes (path);
      const gssize size = (gssize) g_bytes_get_size (original);
      g_autofree char *bytes = g_memdup2 (g_bytes_get_data (original, NULL), (gsize) size);
      g_autoptr (CgDocument) document = NULL;
      g_autoptr (GError) error = NULL;

      for (int i = 0; i < 3; i++)
        bytes[g_rand_int_range (random, 0, (int) size)] = (char) g_rand_int (random);
      g_assert_true (
          g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      document = cg_test_try_load (folder, &error);
      g_assert_true ((document == NULL) == (error != NULL));
      n_refused += document == NULL;
      if (document != NULL)
        cg_analysis_unref (cg_analysis_new (document->profile, document->state, NULL, NULL, NULL));
      g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (original, NULL), size,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
  g_assert_cmpuint (n_refused, >, 100);
  g_assert_cmpuint (n_refused, <, 600);
}

static void
test_thread_files (void)
{
  /* Two nodes and one column: 0, then 2.0. */
  static const char values[] =
      "HPCPROF-metricdb__00.10b\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0";
  g_autoptr (GBytes) bytes = g_bytes_new_static (values, sizeof values);
  g_autoptr (CgDocument) document = NULL;

  cg_test_write_bytes ("1.my-app-000003-001-a8c00270-160443-0.metric-db", bytes);
  cg_test_write_bytes ("1.my-app-000012-000-a8c00270-160444.metric-db", bytes);
  document = cg_test_load (cg_test_write (
      "experiment.xml",
      EXPERIMENT (
          "<Metric i='0' n='ops:Sum (I)' v='derived-incr' "
          "t='inclusive'/></MetricTable><MetricDBTable>"
          "<MetricDB i='0' n='ops (I)' t='inclusive' db-id='0'/></MetricDBTable><MetricTable>",
          "<PF i='2' n='2' f='1'><M n='0' v='4'/></PF>")));
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (document->profile, 0)), ==,
                   "Rank 3, thread 1");
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (document->profile, 1)), ==,
                   "Rank 12, thread 0");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/hpctoolkit/ranks", test_ranks);
  g_test_add_func ("/hpctoolkit/loops-and-lines", test_loops_and_lines);
  g_test_add_func ("/hpctoolkit/raw-metrics", test_raw_metrics);
  g_test_add_func ("/hpctoolkit/pairs-and-statistics", test_pairs_and_statistics);
  g_test_add_func ("/hpctoolkit/malformed", test_malformed);
  g_test_add_func ("/hpctoolkit/mutations", test_mutations);
  g_test_add_func ("/hpctoolkit/thread-files", test_thread_files);
  return g_test_run ();
}
