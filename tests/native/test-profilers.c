/* Profiles that the real profilers record while the test runs. */

#include "support/cg-test.h"

static const char *
build (const char *source)
{
  g_free (
      run_program (0, "gcc", "-g", "-O0", "-pthread", source, "-o", cg_test_scratch ("program")));
  return cg_test_scratch ("program");
}

static CgAnalysis *
record (const char *program, const char *name, const char *option)
{
  g_autofree char *output = g_strconcat ("--callgrind-out-file=", cg_test_scratch (name), NULL);
  CgAnalysis *analysis;

  g_free (run_program (0, "valgrind", "-q", "--tool=callgrind", output, option, program));
  analysis = cg_test_analyse (cg_test_scratch (name), NULL);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
  return analysis;
}

static CgCost
get_inclusive (const CgAnalysis *analysis, const char *name)
{
  return analysis->figures->inclusive[cg_test_find (analysis, name)];
}

static gboolean
is_lower_bound (const CgAnalysis *analysis, const char *name)
{
  return (analysis->figures->node_flags[cg_test_find (analysis, name)] & CG_NODE_LOWER_BOUND) != 0;
}

static void
test_callgrind_options (void)
{
  static const char *const options[] = { "--separate-callers=4",  "--separate-recs=9",
                                         "--compress-strings=no", "--compress-pos=no",
                                         "--dump-instr=yes",      "--collect-jumps=yes",
                                         "--dump-every-bb=900000" };
  const char *program = build (cg_test_source ("data/sample/calc.c"));
  g_autoptr (CgAnalysis) plain = record (program, "plain", "-q");
  g_autoptr (CgAnalysis) flat = record (program, "flat", "--separate-recs=1");
  const CgId evaluate = cg_test_find (plain, "evaluate");

  /* The parser runs under evaluate and nowhere else. */
  g_assert_cmpint (get_inclusive (plain, "parse_sum"), ==,
                   plain->figures->inclusive[evaluate] - plain->figures->self[evaluate]);
  g_assert_cmpint (plain->figures->called[evaluate], ==, 600);
  g_assert_false (is_lower_bound (plain, "parse_sum"));
  g_assert_true (is_lower_bound (flat, "parse_sum"));
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (CgAnalysis) other = record (program, options[i], options[i]);

      g_assert_cmpint (get_inclusive (other, "parse_product"), ==,
                       get_inclusive (plain, "parse_product"));
      g_assert_cmpint (cg_profile_count_parts (other->profile) > 1, ==,
                       strstr (options[i], "every") != NULL);
    }
}

static void
test_threads (void)
{
  const char *program = build (cg_test_write (
      "threads.c", "#include <pthread.h>\n"
                   "void *work (void *p) { return p; }\n"
                   "int main (void) { pthread_t t; pthread_create (&t, 0, work, 0);\n"
                   "  return pthread_join (t, 0); }\n"));
  g_autoptr (CgAnalysis) both = record (program, "callgrind.out.1", "--separate-threads=yes");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) second = NULL;

  g_assert_cmpuint (cg_profile_count_parts (both->profile), ==, 2);
  state->parts = g_bytes_new_static ("\0\1", 2);
  second = cg_analysis_new (both->profile, state, both, NULL, NULL);
  g_assert_cmpuint (cg_test_find (second, "main"), ==, CG_NONE);
  g_assert_cmpint (get_inclusive (second, "work"), ==, get_inclusive (both, "work"));
}

static void
test_xdebug (void)
{
  const char *script =
      cg_test_write ("run.php", "<?php function even($n) { return $n == 0 || odd($n - 1); }\n"
                                "function odd($n) { return $n != 0 && even($n - 1); }\n"
                                "even(100);\n");
  g_autofree char *folder = g_strconcat ("-dxdebug.output_dir=", cg_test_scratch (""), NULL);
  g_autoptr (CgAnalysis) analysis = NULL;
  CgId even, odd;

  g_free (run_program (0, "php", "-dxdebug.mode=profile", "-dxdebug.use_compression=0",
                       "-dxdebug.profiler_output_name=out", folder, script));
  analysis = cg_test_analyse (cg_test_scratch ("out"), NULL);
  even = cg_test_find (analysis, "even");
  odd = cg_test_find (analysis, "odd");
  g_assert_true (cg_figures_have_stacks (analysis->figures));
  g_assert_cmpint (analysis->figures->called[even], ==, 51);
  g_assert_cmpint (analysis->figures->inclusive[even], ==,
                   analysis->figures->self[even] + analysis->figures->self[odd]);
  g_assert_cmpint (get_inclusive (analysis, "{main}"), ==, analysis->figures->total);
  g_assert_cmpint (cg_event_type_get_unit (cg_figures_get_event_type (analysis->figures)), ==,
                   CG_UNIT_SECONDS);
}

static void
test_perf (void)
{
  const char *program = build (cg_test_write (
      "spin.c", "#include <time.h>\n"
                "void spin (void) { for (volatile int i = 0; i < 3000000; i++); }\n"
                "int main (void) { while (clock () < CLOCKS_PER_SEC / 4) spin (); }\n"));
  const char *path = cg_test_scratch ("recording");
  g_autofree char *status =
      run_program (0, "sh", "-c", "perf record -qN -e cpu-clock:u -g -o \"$0\" \"$1\" >&2; echo $?",
                   path, program);
  g_autofree char *missing = run_program (1, "env", "PATH=/nowhere", cg_test_get_cli (), "report",
                                          cg_test_write ("fake", "PERFILE2"));
  g_autofree char *damaged = run_cli (1, "report", cg_test_scratch ("fake"));
  g_autofree char *direct = NULL;
  g_autofree char *piped = NULL;
  g_autofree char *n_samples = NULL;
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  assert_contains (missing, "perf, which is not installed");
  assert_contains (damaged, "perf could not read");
  if (!g_str_equal (status, "0\n"))
    {
      g_test_skip ("This kernel does not let perf record");
      return;
    }
  cg_set_string (&state->event, "samples");
  analysis = cg_test_analyse (path, state);
  n_samples = run_program (0, "sh", "-c", "perf script -i \"$0\" -F tid -G | wc -l", path);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
  g_assert_cmpint (analysis->figures->total, ==, g_ascii_strtoll (n_samples, NULL, 10));
  g_assert_cmpint (get_inclusive (analysis, "spin"), >, analysis->figures->total / 2);
  g_assert_cmpint (get_inclusive (analysis, "main"), >, analysis->figures->total / 2);
  direct = run_cli (0, "report", "--csv", path);
  piped =
      run_program (0, "sh", "-c", "gzip <\"$1\" | \"$0\" report --csv -", cg_test_get_cli (), path);
  g_assert_cmpstr (direct, ==, piped);
}

static void
test_clang (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;

  g_free (run_program (0, "clang", "-ftime-trace", "-ftime-trace-granularity=0", "-c",
                       cg_test_source ("data/sample/calc.c"), "-o", cg_test_scratch ("calc.o")));
  analysis = cg_test_analyse (cg_test_scratch ("calc.json"), NULL);
  g_assert_cmpint (get_inclusive (analysis, "ExecuteCompiler"), ==, analysis->figures->total);
  g_assert_cmpint (get_inclusive (analysis, "Source"), >, 0);
  g_assert_cmpuint (cg_profile_count_parts (analysis->profile), ==, 2);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/profilers/callgrind-options", test_callgrind_options);
  g_test_add_func ("/profilers/threads", test_threads);
  g_test_add_func ("/profilers/xdebug", test_xdebug);
  g_test_add_func ("/profilers/perf", test_perf);
  g_test_add_func ("/profilers/clang", test_clang);
  return g_test_run ();
}
