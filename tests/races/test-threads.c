/* Inputs just large enough for the work to be shared among threads, which the samples are not.
 * "./dev races" runs them under ThreadSanitizer. */

#include "analysis/ranking/cg-ranking.h"
#include "base/cg-text.h"
#include "support/cg-test.h"

#define N_CALLERS 330
#define N_EVENTS 40000
#define N_NAMES 20000
#define N_INVOCATIONS 200000

/* Every caller calls every leaf: more calls than one thread sums up. */
static GString *
write_many_calls (void)
{
  GString *text = g_string_new ("events: Ir\n");

  for (int leaf = 0; leaf < N_CALLERS; leaf++)
    g_string_append_printf (text, "fn=leaf%d\n1 %d\n", leaf, 3 * N_CALLERS);
  for (int caller = 0; caller < N_CALLERS; caller++)
    {
      g_string_append_printf (text, "fn=caller%d\n", caller);
      for (int leaf = 0; leaf < N_CALLERS; leaf++)
        g_string_append_printf (text, "cfn=leaf%d\ncalls=2 1\n1 3\n", leaf);
    }
  return text;
}

static const char *
write_trace (const char *name)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int i = 0; i < N_EVENTS; i++)
    g_string_append_printf (
        text, "%s{\"ph\":\"X\",\"name\":\"f%d\",\"pid\":1,\"tid\":1,\"ts\":%d,\"dur\":1}\n",
        i > 0 ? "," : "", i % 4, 2 * i);
  g_string_append_c (text, ']');
  return cg_test_write (name, text->str);
}

static const char *
compress (const char *path)
{
  g_autofree char *packed = g_strconcat (path, ".gz", NULL);

  g_free (run_program (0, "gzip", "-1", path));
  return g_intern_string (packed);
}

static void
assert_many_calls (const char *path)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);

  g_assert_cmpint (analysis->figures->total, ==, 3 * N_CALLERS * N_CALLERS);
  assert_figures (analysis, "leaf7", 3 * N_CALLERS, 3 * N_CALLERS, 2 * N_CALLERS);
}

static void
test_read_ahead_and_sums (void)
{
  g_autoptr (GString) text = write_many_calls ();

  assert_many_calls (compress (cg_test_write ("calls", text->str)));
}

/* Calls, jumps, second visits and a second part, with @blank between the numbers. */
static char *
convert_with_blank (const char *name, char blank)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int part = 1; part <= 2; part++)
    {
      g_string_append_printf (text, "part: %d\npositions: instr line\nevents: A B C D E\nfl=a.c\n",
                              part);
      for (int i = 0; i < N_NAMES; i++)
        g_string_append_printf (text, "fn=(%d) f%d\n", i, i);
      for (int i = 0; i < N_NAMES; i++)
        g_string_append_printf (
            text,
            "fn=(%d)\n0x4f0~7~%d~3\n+4~+1~5~0~0~200~1\n0x500~9~1\ncfn=(%d)\ncalls=2~0~1\n*~*~9~"
            "4000000000\n"
            "jcnd=1/4~+2~-1~\n+1~*~\njfi=b.c\n-3~*~2\njump=6~0x10~3\n*~*\njump=1~-8~*\n*~+2\n",
            g_rand_int_range (random, 0, N_NAMES), i, g_rand_int_range (random, 0, N_NAMES));
    }
  g_strdelimit (text->str, "~", blank);
  g_free (run_cli (0, "convert", cg_test_write ("spelt", text->str), "-o", cg_test_scratch (name)));
  return cg_test_read (cg_test_scratch (name));
}

/* Another thread reads the numbers. Its tight loop takes spaces, and leaves tabs to the rest. */
static void
test_passages (void)
{
  g_autofree char *tight = convert_with_blank ("spaces.callgrind", ' ');
  g_autofree char *general = convert_with_blank ("tabs.callgrind", '\t');

  assert_contains (tight, "jcnd=1/4");
  assert_contains (tight, "b.c");
  assert_contains (tight, " 9 4000000000\n");
  g_assert_true (g_str_equal (tight, general));
}

/* Faults in numbers and in names are found on two threads, and still come in the file's order. */
static void
test_warnings_in_order (void)
{
  static const char *const faults[] = { "+1 4 x\n", "cfn=(999)\n", "calls=1 1\n", "?\n",
                                        "1 0.5\n" };
  const guint n_between = 20000;
  g_autoptr (GString) text = g_string_new ("events: A B\n");
  g_autoptr (CgAnalysis) analysis = NULL;
  const CgWarning *warnings;
  guint n_warnings;

  for (guint fault = 0; fault < G_N_ELEMENTS (faults); fault++)
    {
      for (guint i = 0; i < n_between; i++)
        g_string_append_printf (text, "fn=f%u_%u\n1 1\n+1 2\n", fault, i);
      g_string_append (text, faults[fault]);
    }
  analysis = cg_test_analyse_text (text->str);
  warnings = cg_profile_get_warnings (analysis->profile, &n_warnings);
  g_assert_cmpint (analysis->figures->total, ==, 3 * n_between * G_N_ELEMENTS (faults) + 4);
  g_assert_cmpuint (n_warnings, ==, G_N_ELEMENTS (faults));
  for (guint fault = 0; fault < n_warnings; fault++)
    g_assert_cmpuint (warnings[fault].line, ==, 1 + (fault + 1) * (3 * n_between + 1));
}

/* Each thread searches a stretch of the names, and then of the functions. */
static void
test_search (void)
{
  const int n_functions = 70000;
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  for (int i = 0; i < n_functions; i++)
    g_string_append_printf (text, "fn=a_name_that_is_rather_long_%d_%s\n1 1\n", i,
                            i % 7 == 0 ? "Änd" : "end");
  analysis = cg_test_analyse_text (text->str);
  for (guint i = 0; i < 3; i++)
    {
      g_autoptr (CgRanking) ranking = NULL;

      cg_set_string (&state->search, (const char *[]){ "LONG", "_end", "änd" }[i]);
      ranking = cg_ranking_new (analysis->figures, analysis->figures, state, FALSE);
      g_assert_cmpuint (ranking->n_functions, ==, n_functions);
      g_assert_cmpuint (ranking->n_matches, ==, ((guint[]){ 70000, 60000, 10000 }[i]));
      g_assert_cmpuint (ranking->rows.length, ==, ranking->n_matches);
    }
}

/* Large times make long records, so the log is written out by another thread and read back. */
static void
test_invocation_log (void)
{
  const CgCost time = 100000, total = N_INVOCATIONS * time;
  g_autoptr (GString) text = g_string_new ("creator: xdebug 3.2.0\nevents: Time Memory\nfl=a\n");
  g_autoptr (CgAnalysis) analysis = NULL;

  for (int i = 0; i < N_INVOCATIONS; i++)
    g_string_append (text, "\nfn=leaf\n1 100000 0\n");
  g_string_append (text, "\nfn=top\n1 1 0\n");
  for (int i = 0; i < N_INVOCATIONS; i++)
    g_string_append (text, "cfn=leaf\ncalls=1 0\n1 100000 0\n");
  g_string_append (text, "summary: 0 0\n");
  analysis = cg_test_analyse_text (text->str);
  g_assert_true (cg_figures_have_stacks (analysis->figures));
  assert_figures (analysis, "leaf", total, total, N_INVOCATIONS);
  assert_figures (analysis, "top", 1, total + 1, 0);
}

/* A document's members are unpacked side by side. */
static void
test_document (void)
{
  g_autoptr (GString) text = write_many_calls ();
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("calls", text->str));

  assert_many_calls (cg_test_save ("calls.callgaze", document));
}

static void
test_json_relay (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (compress (write_trace ("trace.json")), NULL);

  g_assert_cmpint (analysis->figures->called[cg_test_find (analysis, "f3")], ==, N_EVENTS / 4);
}

/* Sample i is at i milliseconds, in the thread i % 2 and the function f(i % 4). */
static const char *
write_perf_text (const char *end)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < N_EVENTS; i++)
    g_string_append_printf (text,
                            "program %d %d.%03d000: 5 cycles:\n\t%x f%d+0x1 (/bin/program)\n"
                            "\t10 main+0x1 (/bin/program)\n\n%s",
                            1 + i % 2, i / 1000, i % 1000, 0x100 + i, i % 4,
                            i == N_EVENTS / 2 ? "?\n" : "");
  return cg_test_write ("perf.txt", g_string_append (text, end)->str);
}

/* Samples straddle batches, and warnings still have their lines. */
static void
test_perf_text (void)
{
  const char *path = write_perf_text ("program 1 99.000000: 5 cycles:\n\t10 ma");
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autofree char *report = run_cli (0, "report", "--json", path);

  g_assert_cmpint (analysis->figures->inclusive[cg_test_find (analysis, "main")], ==, 5 * N_EVENTS);
  g_assert_cmpint (analysis->figures->self[cg_test_find (analysis, "f3")], ==, 5 * N_EVENTS / 4);
  g_assert_cmpint (analysis->figures->total, ==, 5 * N_EVENTS);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 2);
  assert_contains (report, "80005");
  assert_contains (report, "160003");
}

/* Each thread of the profile is summed on a thread of its own. */
static void
test_range (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  state->range = (CgRange){ cg_time_from_seconds (1), cg_time_from_seconds (31) };
  analysis = cg_test_analyse (write_perf_text (""), state);
  g_assert_cmpint (analysis->figures->total, ==, 5 * 30000);
  g_assert_cmpint (analysis->figures->self[cg_test_find (analysis, "f3")], ==, 5 * 30000 / 4);
}

static void
cancel_half_way (double fraction, gpointer cancellable)
{
  if (fraction > 0.5)
    g_cancellable_cancel (cancellable);
}

/* The helpers are still at work when the reader gives up. */
static void
check_cancel (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  const CgLoadOptions options = { .cancellable = cancellable,
                                  .on_progress = cancel_half_way,
                                  .data = cancellable };

  g_assert_null (cg_load (&file, 1, &options, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_cancel (void)
{
  check_cancel (compress (write_trace ("trace.json")));
  check_cancel (write_perf_text (""));
}

/* The command line loads both sides at once. */
static void
test_both_sides (void)
{
  const char *path = write_trace ("trace.json");
  g_autofree char *output = run_cli (0, "compare", "--fail-above=0", path, path);

  g_assert_cmpstr (output, !=, "");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/threads/read-ahead-and-sums", test_read_ahead_and_sums);
  g_test_add_func ("/threads/passages", test_passages);
  g_test_add_func ("/threads/warnings-in-order", test_warnings_in_order);
  g_test_add_func ("/threads/search", test_search);
  g_test_add_func ("/threads/invocation-log", test_invocation_log);
  g_test_add_func ("/threads/document", test_document);
  g_test_add_func ("/threads/json-relay", test_json_relay);
  g_test_add_func ("/threads/perf-text", test_perf_text);
  g_test_add_func ("/threads/range", test_range);
  g_test_add_func ("/threads/cancel", test_cancel);
  g_test_add_func ("/threads/both-sides", test_both_sides);
  return g_test_run ();
}
