/* PLearn's reports and TensorFlow Lite's operator tables. */

#include "support/cg-test.h"

#include <math.h>

static const char *
get_log (const char *name)
{
  g_autofree char *path = g_strconcat ("tests/data/logs/", name, NULL);

  return cg_test_source (path);
}

static double
to_seconds (const CgAnalysis *analysis, CgCost cost)
{
  return (double) cost * cg_event_type_get_scale (cg_figures_get_event_type (analysis->figures));
}

static void
test_plearn (void)
{
  static const char *const names[] = { "wall.txt", "report-quoted.txt" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (CgAnalysis) analysis = cg_test_analyse (get_log (names[i]), NULL);

      g_assert_cmpint (analysis->figures->total, ==, 570000000);
      assert_figures (analysis, "training", CG_COST_UNKNOWN, 400000000, 3);
      assert_figures (analysis, "Data::load \"a b\" : x", CG_COST_UNKNOWN, 170000000, 1);
    }
}

static void
test_plearn_late_in_a_log (void)
{
  g_autofree char *reports = cg_test_read (get_log ("report-and-wall.txt"));
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *wall_only = NULL;

  for (int i = 0; i < 20000; i++)
    g_string_append_printf (log, "epoch %d done\n", i);
  g_string_append_printf (log, "%sGoodbye\n", reports);
  g_string_replace (log, "\n", "\r\n[3] ", 0);
  analysis = cg_test_analyse (cg_test_write ("log", log->str), NULL);
  g_assert_cmpuint (cg_profile_count_parts (analysis->profile), ==, 2);
  g_assert_cmpint (analysis->figures->total, ==, 570000000);
  g_assert_false (cg_figures_has_part (analysis->figures, 1));
  wall_only = run_cli (0, "report", "--csv", "--event=user", "--part=2", cg_test_scratch ("log"));
  assert_contains (wall_only, "\"training\",\"\",\"\",,,3,");
}

static void
test_plearn_largest_timer (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "*** PLearn::Profiler Wall Report ***\nTicks per second : 1000\n\nFor a :\nFrequency of "
      "occurence   = 1\nWall duration   (ticks)  = 2\n\nFor b :\nFrequency of occurence   = "
      "1\nWall duration   (ticks)  = 5\n\nFor cut :\n");

  g_assert_cmpint (analysis->figures->total, ==, 5000000);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 1);
}

static void
test_plearn_pasted (void)
{
  g_autofree char *original = cg_test_read (get_log ("wall.txt"));
  g_autoptr (GString) text = g_string_new (original);
  g_autoptr (CgAnalysis) analysis = NULL;

  g_string_replace (text, "\n", " \033[0m\n\033[1;32m", 0);
  g_string_replace (text, " ", "\u00a0", 0);
  analysis = cg_test_analyse_text (text->str);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
  assert_figures (analysis, "training", CG_COST_UNKNOWN, 400000000, 3);
  assert_figures (analysis, "Data::load \"a b\" : x", CG_COST_UNKNOWN, 170000000, 1);
}

static void
test_plearn_interrupted (void)
{
  g_autofree char *original = cg_test_read (get_log ("wall.txt"));
  g_autoptr (GString) text = g_string_new (original);
  g_autofree char *report = NULL;

  g_string_replace (text, "For training", "epoch 7 done\nFor training", 1);
  report = run_cli (0, "report", "--json", cg_test_write ("log", text->str));
  assert_contains (report, "This line interrupts the report");
}

static void
test_tflite_forms (void)
{
  static const char *const names[] = { "while-subgraphs.txt", "while-subgraphs.csv",
                                       "while-subgraphs.pb", "while-subgraphs.textproto.log" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (CgAnalysis) analysis = cg_test_analyse (get_log (names[i]), NULL);
      g_autofree char *body = run_cli (0, "report", "--part=6", get_log (names[i]));

      g_assert_cmpuint (cg_profile_count_parts (analysis->profile), ==, 6);
      g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
      g_assert_cmpfloat_with_epsilon (to_seconds (analysis, analysis->figures->total), 19.68e-6,
                                      1e-9);
      g_assert_cmpuint (
          cg_test_find (analysis, "WHILE [while, PartitionedCall:0, PartitionedCall:1]:0"), !=,
          CG_NONE);
      assert_contains (body, "30.3%    940 ns     0.0%         0         4  ADD\n");
    }
}

static void
test_tflite_pasted (void)
{
  static const char *const prefixes[] = { "\n    ", "\n05-12 10:01:02.345  4711  4711 I tflite  : ",
                                          "\r\n\r\n" };
  g_autofree char *original = cg_test_read (get_log ("delegate-internal.txt"));

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autoptr (GString) text = g_string_new (original);
      g_autoptr (CgAnalysis) analysis = NULL;

      g_string_replace (text, "\t", " ", 0);
      g_string_replace (text, "\n", prefixes[i], 0);
      analysis = cg_test_analyse (cg_test_write ("log", text->str), NULL);
      g_assert_cmpuint (cg_profile_count_parts (analysis->profile), ==, 3);
      g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
      g_assert_cmpfloat_with_epsilon (to_seconds (analysis, analysis->figures->total), 0.88e-6,
                                      1e-10);
    }
}

static void
test_tflite_older_and_quoted (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "===== Run Order =====\nnode type,start,first,avg_ms,%,cdf%,mem KB,times "
      "called,name\n\"Softmax (NC, F32)\",0.5,9,2,100%,100%,0,3,Delegate/x:1\n");

  g_assert_cmpfloat_with_epsilon (
      to_seconds (analysis,
                  analysis->figures->inclusive[cg_test_find (analysis, "Softmax (NC, F32)")]),
      6e-3, 1e-10);
}

static void
test_tflite_without_tables (void)
{
  g_autofree char *message = run_cli (
      1, "report", cg_test_write ("log", "INFO: STARTING!\nINFO: Graph: [model.tflite]\n"));

  assert_contains (message, "--enable_op_profiling=true");
}

static void
test_damage (void)
{
  static const char *const names[] = { "report-quoted.txt", "while-subgraphs.csv",
                                       "while-subgraphs.pb", "while-subgraphs.textproto.log" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cg_test_mutate (get_log (names[i]), 100);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/logs/plearn", test_plearn);
  g_test_add_func ("/logs/plearn-late-in-a-log", test_plearn_late_in_a_log);
  g_test_add_func ("/logs/plearn-largest-timer", test_plearn_largest_timer);
  g_test_add_func ("/logs/plearn-pasted", test_plearn_pasted);
  g_test_add_func ("/logs/plearn-interrupted", test_plearn_interrupted);
  g_test_add_func ("/logs/tflite-forms", test_tflite_forms);
  g_test_add_func ("/logs/tflite-pasted", test_tflite_pasted);
  g_test_add_func ("/logs/tflite-older-and-quoted", test_tflite_older_and_quoted);
  g_test_add_func ("/logs/tflite-without-tables", test_tflite_without_tables);
  g_test_add_func ("/logs/damage", test_damage);
  return g_test_run ();
}
