/* libcallgaze-record. Its state lasts for the process, so each test uses names of its own. */

#include "record/cg-tflite.h"
#include "support/cg-test.h"

#include <callgaze-record.h>
#include <stdio.h>

static callgaze_stats
get_stats (const char *name)
{
  callgaze_stats stats;

  g_assert_cmpint (callgaze_get_stats (name, &stats), ==, CALLGAZE_OK);
  return stats;
}

static CgAnalysis *
analyse (void)
{
  g_assert_cmpint (callgaze_write (cg_test_scratch ("timers.callgaze")), ==, CALLGAZE_OK);
  return cg_test_analyse (cg_test_scratch ("timers.callgaze"), NULL);
}

/* Whatever the order of starts and ends, the tree must give each timer the time that it measured.
 */
static void
test_random_overlaps (void)
{
  static const char *const names[] = { "a", "b", "c", "d" };
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (CgAnalysis) analysis = NULL;
  int n_open[4] = { 0 }, n_ends[4] = { 0 };

  callgaze_activate (CALLGAZE_CLOCKS_FULL);
  for (int step = 0; step < 5000 || n_open[0] + n_open[1] + n_open[2] + n_open[3] > 0; step++)
    {
      const int i = g_rand_int_range (random, 0, 4);

      if (step < 5000 && n_open[i] < 2 && g_rand_boolean (random))
        {
          g_assert_cmpint (callgaze_start (names[i]), ==, CALLGAZE_OK);
          n_open[i]++;
        }
      else if (n_open[i] > 0)
        {
          g_assert_cmpint (callgaze_end (names[i]), ==, CALLGAZE_OK);
          n_open[i]--;
          n_ends[i]++;
        }
    }
  analysis = analyse ();
  for (int i = 0; i < 4; i++)
    {
      const callgaze_stats stats = get_stats (names[i]);

      g_assert_cmpint (stats.occurrences, ==, n_ends[i]);
      g_assert_cmpint (stats.user + stats.system, >, 0);
      g_assert_cmpint (analysis->figures->called[cg_test_find (analysis, names[i])], ==, n_ends[i]);
      g_assert_cmpint (analysis->figures->inclusive[cg_test_find (analysis, names[i])], ==,
                       stats.wall);
    }
}

static void
test_recursion_and_reset (void)
{
  callgaze_handle outer;

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  outer = callgaze_begin ("deep");
  {
    CALLGAZE_SCOPE ("deep");
    g_assert_cmpint (get_stats ("deep").open, ==, 2);
  }
  g_assert_cmpint (get_stats ("deep").occurrences, ==, 1);
  g_assert_cmpint (get_stats ("deep").wall, ==, 0);
  callgaze_deactivate ();
  g_assert_cmpuint (callgaze_begin ("deep"), ==, 0);
  g_assert_cmpint (callgaze_end_handle (outer), ==, CALLGAZE_OK);
  g_assert_cmpint (get_stats ("deep").wall, >, 0);
  callgaze_reset ("deep");
  g_assert_cmpint (get_stats ("deep").occurrences + get_stats ("deep").wall, ==, 0);
}

static void
test_added_intervals (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *report = NULL;
  size_t size;
  FILE *stream = open_memstream (&report, &size);

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  callgaze_start ("host");
  callgaze_add ("device \"\xff\"", 1000);
  g_usleep (100);
  callgaze_end ("host");
  analysis = analyse ();
  assert_figures (analysis, "host", get_stats ("host").wall - 1000, get_stats ("host").wall, 1);
  assert_figures (analysis, "device \"�\"", 1000, 1000, 1);
  g_assert_cmpint (callgaze_report (stream), ==, CALLGAZE_OK);
  g_assert_cmpint (fclose (stream), ==, 0);
  assert_contains (report, "    0.000001     0.000000     0.000000            1     0  device");
}

static gpointer
end_foreign (gpointer handle)
{
  callgaze_add ("worker", 1);
  return GINT_TO_POINTER (callgaze_end_handle (*(callgaze_handle *) handle));
}

static void
test_misuse (void)
{
  g_autofree char *report = NULL;
  callgaze_handle handle;

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  callgaze_annotate ("mistakes");
  g_assert_cmpint (callgaze_end ("never"), ==, CALLGAZE_ERROR_NOT_STARTED);
  g_assert_cmpint (callgaze_start (NULL), ==, CALLGAZE_ERROR_NAME);
  g_assert_cmpint (callgaze_add ("negative", -1), ==, CALLGAZE_ERROR_VALUE);
  handle = callgaze_begin ("once");
  g_assert_cmpint (GPOINTER_TO_INT (g_thread_join (g_thread_new ("helper", end_foreign, &handle))),
                   ==, CALLGAZE_ERROR_STALE_HANDLE);
  g_assert_cmpint (callgaze_end_handle (handle), ==, CALLGAZE_OK);
  g_assert_cmpint (callgaze_end_handle (handle), ==, CALLGAZE_ERROR_STALE_HANDLE);
  g_assert_cmpint (callgaze_write ("/dev/null/folder"), ==, CALLGAZE_ERROR_OUTPUT);
  cg_analysis_unref (analyse ());
  report = run_cli (0, "report", "--json", cg_test_scratch ("timers.callgaze"));
  assert_contains (report, "\\\"never\\\" was ended");
  assert_contains (report, "ended twice");
  assert_contains (report, "\"helper, thread ");
  assert_contains (report, "\"mistakes\"");
  assert_contains (report, g_get_host_name ());
}

static void
replay (const char *transcript)
{
  CgTelemetry *profiler = callgaze_tflite_profiler ();
  g_autofree char *text = cg_test_read (cg_test_source (transcript));
  g_auto (GStrv) lines = g_strsplit (text, "\n", 0);
  guint32 handles[100] = { 0 };

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_regex_split_simple (" (?:[a-z]+=|-> )", g_strstrip (*line), 0, 0);
      gint64 numbers[5] = { 0 };

      for (guint i = 1; i < MIN (g_strv_length (fields), 5); i++)
        numbers[i] = g_ascii_strtoll (fields[i], NULL, 10);
      if (g_strcmp0 (fields[0], "Begin") == 0)
        handles[numbers[4]] =
            profiler->begin_operator (profiler, fields[1], numbers[2], numbers[3]);
      else if (g_strcmp0 (fields[0], "End") == 0)
        profiler->end_operator (profiler, handles[numbers[1]]);
      else if (g_strcmp0 (fields[0], "Event") == 0)
        profiler->report_event (profiler, fields[1], (guint64) (numbers[2] << 32 | numbers[3]));
      else if (g_strcmp0 (fields[0], "OpInvoke") == 0)
        profiler->report_kernel (profiler, fields[1], (guint64) numbers[2], numbers[3], numbers[4]);
      else if (g_strcmp0 (fields[0], "Settings") == 0)
        profiler->report_settings (profiler, fields[1], NULL);
    }
}

static void
test_tflite_replay (void)
{
  CgTelemetry *profiler = callgaze_tflite_profiler ();
  g_autoptr (CgAnalysis) analysis = NULL;

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  replay ("tests/data/logs/callbacks-2.14.1-multi_subgraphs_while.txt");
  replay ("tests/data/logs/callbacks-2.19.1-xnnpack-multi_add.txt");
  profiler->report_event (profiler, "Invoke", 0x100000008);
  profiler->report_operator_event (profiler, "ADD", 1, 0, 0x600000001);
  analysis = analyse ();
  g_assert_cmpint (get_stats ("LESS (subgraph 1, node 0)").occurrences, ==, 6);
  g_assert_cmpint (get_stats ("Completed runs").occurrences, ==, 4);
  g_assert_cmpint (get_stats ("Invoke failed (source 1, code 8)").occurrences, ==, 1);
  g_assert_cmpint (get_stats ("ADD (subgraph 0, node 1) failed (source 6, code 1)").occurrences, ==,
                   1);
  assert_figures (analysis, "Binary Elementwise (ND) (subgraph 0, kernel 0)", 2332000, 2332000, 2);
  g_assert_cmpuint (cg_call_graph_find_call (analysis->graph,
                                             cg_test_find (analysis, "WHILE (subgraph 0, node 0)"),
                                             cg_test_find (analysis, "MUL (subgraph 2, node 1)")),
                    !=, CG_NONE);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/record/random-overlaps", test_random_overlaps);
  g_test_add_func ("/record/recursion-and-reset", test_recursion_and_reset);
  g_test_add_func ("/record/added-intervals", test_added_intervals);
  g_test_add_func ("/record/misuse", test_misuse);
  g_test_add_func ("/record/tflite-replay", test_tflite_replay);
  return g_test_run ();
}
