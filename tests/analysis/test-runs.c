/* Comparisons of several runs: the statistics, the gate, and documents that hold runs. */

#include "base/cg-statistics.h"
#include "model/cg-builder.h"
#include "model/cg-comparison.h"
#include "support/cg-test.h"

#include <math.h>

#define BEFORE cg_test_source ("tests/analysis/runs/before")
#define AFTER cg_test_source ("tests/analysis/runs/after")

#define N_COMPARISONS 1000
#define N_RUNS 10
#define N_FUNCTIONS 30
#define N_SAMPLES 3000

static void
test_student (void)
{
  static const double values[] = { 1, 2, 3, 4, 100 };

  /* With one and two degrees of freedom, the distribution has a closed form. */
  for (int i = 1; i < 200; i++)
    {
      const double t = i / 8.0;

      g_assert_cmpfloat_with_epsilon (cg_student_get_p (t, 1), 1 - 2 * atan (t) / G_PI, 1e-9);
      g_assert_cmpfloat_with_epsilon (cg_student_get_p (-t, 2), 1 - t / sqrt (2 + t * t), 1e-9);
    }
  g_assert_cmpfloat_with_epsilon (cg_student_find_t (0.05, 9), 2.2622, 1e-4);
  g_assert_cmpfloat_with_epsilon (cg_estimate_mean (values, 4).variance, 5.0 / 12, 1e-12);
  g_assert_cmpfloat (cg_estimate_trimmed_mean (values, 5, 1).mean, ==, 3);
}

/* Lends a scratch folder with a file for each of the costs, which end in 0. */
static const char *
write_runs (const char *folder, const char *before_cost, const int *costs)
{
  g_mkdir_with_parents (cg_test_scratch (folder), 0700);
  for (int i = 0; costs[i] != 0; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s/%d", folder, i);
      g_autofree char *text = g_strdup_printf ("%s%d\n", before_cost, costs[i]);

      cg_test_write (name, text);
    }
  return cg_test_scratch (folder);
}

#define SAMPLED(folder, ...)                                                                       \
  write_runs (folder, "main;rest 100\nmain;work ", (const int[]){ __VA_ARGS__, 0 })
#define EXACT(folder, ...)                                                                         \
  write_runs (folder, "events: Ir\nfn=work\n1 ", (const int[]){ __VA_ARGS__, 0 })

/* Takes ownership of @text. */
static void
expect (char *text, const char *part)
{
  assert_contains (text, part);
  g_free (text);
}

static const char *
copy_half (const char *folder, int first)
{
  g_mkdir_with_parents (cg_test_scratch (folder), 0700);
  for (int i = first; i < first + N_RUNS / 2; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%d.cpuprofile.gz", BEFORE, i);
      g_autofree char *name = g_strdup_printf ("%s/%d.cpuprofile.gz", folder, i);
      g_autoptr (GBytes) bytes = cg_test_read_bytes (path);

      cg_test_write_bytes (name, bytes);
    }
  return cg_test_scratch (folder);
}

static void
test_recorded (void)
{
  const char *document = cg_test_scratch ("runs.callgaze");

  expect (run_cli (3, "compare", "--runs", "--shares", "--fail-function-above", "1", BEFORE, AFTER),
          "1 function grew by more than 1% of the total: checksum");
  expect (run_cli (0, "compare", "--runs", "--shares", "--fail-function-above", "1", "--fail-above",
                   "2", copy_half ("a", 0), copy_half ("b", N_RUNS / 2)),
          "No change beyond noise.");
  expect (run_cli (0, "compare", "--runs", BEFORE, AFTER), "too noisy");
  expect (run_cli (0, "compare", "--runs", "--shares", "--markdown", BEFORE, AFTER),
          "- `checksum` grew by 3.2 pt.");
  g_free (run_cli (0, "convert", "--runs", "--base", BEFORE, AFTER, "-o", document));
  expect (run_cli (3, "compare", "--shares", "--fail-function-above", "1", document), "checksum");
}

static void
test_few_runs (void)
{
  expect (run_cli (1, "compare", "--runs", "--fail-above", "1", SAMPLED ("a", 100, 102),
                   SAMPLED ("b", 900, 910)),
          "at least 4 are needed");
  expect (run_cli (3, "compare", "--runs", "--fail-above", "1", EXACT ("c", 100), EXACT ("d", 102)),
          "total grew");
  expect (run_cli (0, "compare", "--runs", "--json", SAMPLED ("e", 5), SAMPLED ("f", 9)),
          "\"base_self\":5,\"base_inclusive\":5,\"base_calls\":null,\"status\":null,\"p\":1,"
          "\"verdict\":\"same\"");
  expect (run_cli (0, "compare", SAMPLED ("e", 5), SAMPLED ("f", 9)), "no change");
  expect (run_cli (0, "compare", SAMPLED ("e", 500), SAMPLED ("f", 900)), "1.80×");
}

static void
test_means (void)
{
  const char *runs = SAMPLED ("a", 10, 20, 60);

  cg_test_write ("a/README", "Three runs, of which this is none.");
  expect (run_cli (0, "report", "--runs", "--json", runs), "\"self\":30,");
  expect (run_cli (0, "report", "--runs", "--json", "--tree", "top-down", runs),
          "\"self\":30,\"inclusive\":30,\"calls\":null}");
}

static void
test_disturbed_run (void)
{
  expect (run_cli (3, "compare", "--runs", "--fail-function-above", "5",
                   SAMPLED ("a", 1000, 1010, 990, 1005, 995, 1015, 2500),
                   SAMPLED ("b", 1400, 1410, 1390, 1405, 1395, 1415, 1385)),
          "work");
}

static double
draw_normal (GRand *random)
{
  return sqrt (-2 * log (1 - g_rand_double (random))) * cos (2 * G_PI * g_rand_double (random));
}

/* Function 0 has 7% of the cost, times @growth, and the others fall off by rank. The machine's
 * speed has a long tail, each function varies by 5% on its own, and sampling adds its noise. */
static CgProfile *
simulate_runs (GRand *random, double growth)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  CgSymbols *symbols = cg_builder_get_symbols (builder);
  const CgId event = cg_builder_add_event (builder, "samples");
  CgId contexts[N_FUNCTIONS];
  double ranks = 0;

  cg_builder_set_format (builder, "folded");
  for (int i = 0; i < N_FUNCTIONS; i++)
    {
      const CgId name = cg_symbols_intern (symbols, (char[]){ 'f', (char) ('A' + i) }, 2);

      contexts[i] = cg_builder_add_context (
          builder, &(CgContext){ .parent = CG_NONE,
                                 .file = CG_EMPTY_STRING,
                                 .function = cg_symbols_add_function (
                                     symbols, name, CG_EMPTY_STRING, CG_EMPTY_STRING) });
      ranks += i > 0 ? 1.0 / i : 0;
    }
  for (int run = 0; run < N_RUNS; run++)
    {
      const double slowness = exp (0.3 * fabs (draw_normal (random)));

      cg_execution_info_set (cg_part_get_info (cg_builder_begin_part (builder, &event, 1)),
                             CG_INFO_RUN, g_variant_new_printf ("%d", run));
      for (int i = 0; i < N_FUNCTIONS; i++)
        {
          const double mean = N_SAMPLES * slowness * (i == 0 ? 0.07 * growth : 0.93 / i / ranks)
                              * exp (0.05 * draw_normal (random));

          cg_builder_add_context_value (
              builder, contexts[i], 0, 0,
              lround (fmax (mean + sqrt (mean) * draw_normal (random), 0)));
        }
    }
  return cg_builder_finish (builder, NULL);
}

/* Counts the comparisons in which one of the first @n_functions grew, or an unchanged total did. */
static guint
count_alarms (double growth, gboolean by_share, CgId n_functions)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (21);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  guint n_alarms = 0;

  state->compare.mode = CG_COMPARE_FILE;
  state->compare.by_share = by_share;
  for (int i = 0; i < N_COMPARISONS; i++)
    {
      g_autoptr (CgProfile) before = simulate_runs (random, 1);
      g_autoptr (CgProfile) after = simulate_runs (random, growth);
      g_autoptr (CgAnalysis) analysis =
          cg_analysis_new_with_base (after, before, state, NULL, NULL, NULL);
      gboolean has_alarm =
          growth == 1 && cg_figures_get_total_pair (analysis->figures).verdict == CG_VERDICT_GREW;

      for (CgId function = 0; function < n_functions; function++)
        has_alarm |=
            cg_figures_get_pair (analysis->figures, function, FALSE).verdict == CG_VERDICT_GREW;
      n_alarms += has_alarm ? 1 : 0;
    }
  g_test_message ("growth %g, shares %d: %u of %d", growth, by_share, n_alarms, N_COMPARISONS);
  return n_alarms;
}

static void
test_simulation (void)
{
  g_assert_cmpuint (count_alarms (1, FALSE, N_FUNCTIONS), <=, N_COMPARISONS * 5 / 100);
  g_assert_cmpuint (count_alarms (1, TRUE, N_FUNCTIONS), <=, N_COMPARISONS * 5 / 100);
  g_assert_cmpuint (count_alarms (1.25, TRUE, 1), >=, N_COMPARISONS * 90 / 100);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/runs/student", test_student);
  g_test_add_func ("/runs/simulation", test_simulation);
  g_test_add_func ("/runs/recorded", test_recorded);
  g_test_add_func ("/runs/few-runs", test_few_runs);
  g_test_add_func ("/runs/means", test_means);
  g_test_add_func ("/runs/disturbed-run", test_disturbed_run);
  return g_test_run ();
}
