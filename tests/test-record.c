/* libcallgaze-record. Its state lasts for the process, so each test uses names of its own. */

#include "record/cg-tflite.h"
#include "support/cg-test.h"

#include <callgaze-record.h>
#include <fcntl.h>
#include <glib/gstdio.h>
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

static CgId
count_intervals (const CgAnalysis *analysis)
{
  CgId n = 0;

  for (CgId part = 0; part < cg_profile_count_parts (analysis->profile); part++)
    {
      const CgRecords *records =
          cg_part_get_records (cg_profile_get_part (analysis->profile, part));

      for (gsize i = 0; i < records->series.length; i++)
        n += cg_series_count (records->series.items[i]);
    }
  return n;
}

static CgAnalysis *
analyse_range (CgTime from, CgTime to)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->range = (CgRange){ from, to };
  return cg_test_analyse (cg_test_scratch ("timers.callgaze"), state);
}

/* Two ranges must add up to the sums, which the log has no part in: with overlaps, with a timer
 * that was open at the reset, and with one that is open still. */
static void
test_log (void)
{
  static const char *const names[] = { "p", "q", "r", "outer" };
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autoptr (CgAnalysis) whole = NULL;
  g_autoptr (CgAnalysis) early = NULL;
  g_autoptr (CgAnalysis) late = NULL;
  int n_open[3] = { 0 };

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  g_assert_cmpint (callgaze_log_intervals (10000), ==, CALLGAZE_OK);
  callgaze_start ("outer");
  g_usleep (1000);
  callgaze_reset (NULL);
  for (int step = 0; step < 3000; step++)
    {
      const int i = g_rand_int_range (random, 0, 3);
      const gboolean starts = n_open[i] == 0 || (n_open[i] < 2 && g_rand_boolean (random));

      g_assert_cmpint (starts ? callgaze_start (names[i]) : callgaze_end (names[i]), ==,
                       CALLGAZE_OK);
      n_open[i] += starts ? 1 : -1;
    }
  whole = analyse ();
  early = analyse_range (0, cg_profile_get_duration (whole->profile) / 2);
  late = analyse_range (cg_profile_get_duration (whole->profile) / 2, G_MAXINT64);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const CgId function = cg_test_find (whole, names[i]);

      g_assert_cmpint (early->figures->self[function] + late->figures->self[function], ==,
                       whole->figures->self[function]);
    }
  g_assert_cmpint (early->figures->total, >, 0);
  g_assert_cmpint (late->figures->total, >, 0);
  for (int i = 0; i < 3; i++)
    while (n_open[i]-- > 0)
      callgaze_end (names[i]);
  callgaze_end ("outer");
  callgaze_log_intervals (0);
}

static void
test_full_log (void)
{
  g_autoptr (CgAnalysis) whole = NULL;
  g_autoptr (CgAnalysis) logged = NULL;
  g_autofree char *report = NULL;

  callgaze_activate (CALLGAZE_CLOCKS_WALL);
  g_assert_cmpint (callgaze_log_intervals (1024), ==, CALLGAZE_OK);
  callgaze_reset (NULL);
  callgaze_start ("loop");
  for (int i = 0; i < 20000; i++)
    {
      CALLGAZE_SCOPE (i < 19900 ? "early" : "last");
    }
  callgaze_end ("loop");
  callgaze_log_intervals (0);
  whole = analyse ();
  logged = analyse_range (0, cg_profile_get_duration (whole->profile) + 1);
  g_assert_cmpuint (count_intervals (whole), >=, 1024);
  g_assert_cmpuint (count_intervals (whole), <=, 1024 + 130);
  g_assert_cmpint (whole->figures->called[cg_test_find (whole, "early")], ==, 19900);
  assert_figures (logged, "last", get_stats ("last").wall, get_stats ("last").wall, 100);
  report = run_cli (0, "report", "--json", cg_test_scratch ("timers.callgaze"));
  assert_contains (report, "The log was full");

  callgaze_reset (NULL);
  cg_analysis_unref (whole);
  whole = analyse ();
  g_assert_false (cg_profile_has_times (whole->profile));
  g_assert_cmpint (callgaze_log_intervals (SIZE_MAX), ==, CALLGAZE_ERROR_VALUE);
}

static gpointer
read_pipe (gpointer path)
{
  return cg_test_read (path);
}

static void
test_links_pipes_and_modes (void)
{
  const char *target = cg_test_scratch ("target");
  const char *fifo = cg_test_scratch ("fifo");
  g_autofree char *piped = NULL;
  GThread *reader;
  GStatBuf status;

  g_assert_no_errno (symlink ("target", cg_test_scratch ("link")));
  g_assert_cmpint (callgaze_write (cg_test_scratch ("link")), ==, CALLGAZE_OK);
  g_assert_no_errno (g_chmod (target, 0660));
  g_assert_cmpint (callgaze_write (cg_test_scratch ("link")), ==, CALLGAZE_OK);
  g_assert_true (g_file_test (cg_test_scratch ("link"), G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (target, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0660);
  g_assert_false (g_file_test (cg_test_scratch ("target~"), G_FILE_TEST_EXISTS));

  g_assert_no_errno (mkfifo (fifo, 0600));
  reader = g_thread_new ("reader", read_pipe, (gpointer) fifo);
  g_assert_cmpint (callgaze_write (fifo), ==, CALLGAZE_OK);
  piped = g_thread_join (reader);
  assert_contains (piped, "\"timers\"");
  g_assert_no_errno (g_stat (fifo, &status));
  g_assert_true (S_ISFIFO (status.st_mode));
}

/* Someone has written notes on the last recording, and runs the program twice more. */
static void
test_notes_are_kept (void)
{
  g_autoptr (CgDocument) noted =
      cg_test_load (cg_test_source ("tests/data/documents/1.0.callgaze"));
  const char *path = cg_test_save ("run.callgaze", noted);
  g_autoptr (CgDocument) kept = NULL;

  g_assert_cmpint (callgaze_write (path), ==, CALLGAZE_OK);
  g_assert_cmpint (callgaze_write (path), ==, CALLGAZE_OK);
  kept = cg_test_load (cg_test_scratch ("run.callgaze~"));
  g_assert_cmpuint (kept->annotations->notes->len, ==, 5);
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
  g_test_add_func ("/record/log", test_log);
  g_test_add_func ("/record/full-log", test_full_log);
  g_test_add_func ("/record/links-pipes-and-modes", test_links_pipes_and_modes);
  g_test_add_func ("/record/notes-are-kept", test_notes_are_kept);
  return g_test_run ();
}
