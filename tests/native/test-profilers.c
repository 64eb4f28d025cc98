/* Profiles that the real profilers record while the test runs. */

#include "analysis/costs/cg-site-costs.h"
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

/* Two files call md5() at their line 2. */
static void
test_xdebug_builtins (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "version: 1\ncreator: xdebug 3.2.0\npositions: line\nevents: Time_(10ns)\n\n"
      "fl=(1) php:internal\nfn=(1) php::md5\n2 300\n\n"
      "fl=(2) /b.php\nfn=(2) hash_it\n1 5\ncfl=(1)\ncfn=(1)\ncalls=1 0 0\n2 300\n\n"
      "fl=(1)\nfn=(1)\n2 100\n\n"
      "fl=(3) /a.php\nfn=(3) {main}\n1 7\ncfl=(2)\ncfn=(2)\ncalls=1 0 0\n1 305\n"
      "cfl=(1)\ncfn=(1)\ncalls=1 0 0\n2 100\n\n");
  g_autoptr (CgSiteCosts) lines = cg_hot_lines_new (analysis);
  g_autoptr (GString) found = g_string_new (NULL);

  for (gsize i = 0; i < lines->rows.length; i++)
    {
      g_autoptr (CgTarget) target =
          cg_site_cost_dup_target (&lines->rows.items[i], analysis->graph->symbols);

      g_string_append_printf (found, "%s %s:%u %d;", target->function.name, target->file,
                              target->line, (int) lines->rows.items[i].cost);
    }
  g_assert_cmpstr (
      found->str, ==,
      "hash_it /b.php:2 300;{main} /a.php:2 100;{main} /a.php:1 7;hash_it /b.php:1 5;");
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
  g_test_add_func ("/profilers/xdebug-builtins", test_xdebug_builtins);
  g_test_add_func ("/profilers/clang", test_clang);
  return g_test_run ();
}
