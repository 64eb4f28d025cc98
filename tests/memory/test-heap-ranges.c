/* Moments and ranges of memory profiles, the chart, and what documents keep of them. */
#include "analysis/memory/cg-heap-chart.h"
#include "support/cg-test.h"

#define MS ((CgTime) 1000000)
#define N_KINDS 3
#define N_TICKS 12
#define N_STEPS 9

static const char *const names[N_KINDS] = { "a", "b", "c" };
static const CgCost sizes[N_KINDS] = { 16, 100, 7 };

/* A step is its kind plus 1, negative for a free. */
typedef int Run[N_TICKS][N_STEPS];

static const char *
write_run (GRand *random, Run run)
{
  g_autoptr (GString) text =
      g_string_new ("v 10400 3\nX ./a\ns 4 main\ns 1 a\ns 1 b\ns 1 c\ni 1 0 1\ni 2 0 2\ni 3 0 3\n"
                    "i 4 0 4\nt 1 0\nt 2 1\nt 3 1\nt 4 1\na 10 2\na 64 3\na 7 4\n");
  int held[N_KINDS] = { 0 };

  for (guint tick = 0; tick < N_TICKS; tick++)
    {
      g_string_append_printf (text, "c %x\n", 10 * tick);
      for (int i = 0; i < N_STEPS; i++)
        {
          const int kind = g_rand_int_range (random, 0, N_KINDS);
          const gboolean frees = held[kind] > 0 && g_rand_boolean (random);

          held[kind] += frees ? -1 : 1;
          run[tick][i] = frees ? -kind - 1 : kind + 1;
          g_string_append_printf (text, "%c %x\n", frees ? '-' : '+', (guint) kind);
        }
    }
  return cg_test_write ("run.heaptrack", text->str);
}

typedef struct
{
  CgCost peak[N_KINDS];
  CgCost allocated[N_KINDS];
  CgCost leaked[N_KINDS];
} Figures;

/* Plainly: it copies what is held at each new maximum, and watches how low each kind falls. */
static Figures
simulate (Run run, int from, int to)
{
  CgCost held[N_KINDS] = { 0 }, lowest[N_KINDS] = { 0 }, highest = -1;
  Figures figures = { 0 };

  for (int position = 0; position <= to * N_STEPS; position++)
    {
      const int step = position < to * N_STEPS ? run[position / N_STEPS][position % N_STEPS] : 0;

      if (position >= from * N_STEPS && held[0] + held[1] + held[2] > highest)
        {
          highest = held[0] + held[1] + held[2];
          memcpy (figures.peak, held, sizeof held);
        }
      for (int kind = 0; kind < N_KINDS; kind++)
        {
          lowest[kind] = position <= from * N_STEPS ? held[kind] : MIN (lowest[kind], held[kind]);
          figures.leaked[kind] = held[kind] - lowest[kind];
        }
      if (step != 0)
        held[ABS (step) - 1] += step > 0 ? sizes[step - 1] : -sizes[-step - 1];
      if (step > 0 && position >= from * N_STEPS)
        figures.allocated[step - 1] += sizes[step - 1];
    }
  return figures;
}

static CgAnalysis *
analyse (CgProfile *profile, const char *event, CgRange range, gboolean is_filtered)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  cg_set_string (&state->event, event);
  state->range = range;
  if (is_filtered)
    cg_filters_add (&state->filters, CG_FILTER_MY_CODE, NULL);
  return cg_analysis_new (profile, state, NULL, NULL, NULL);
}

static void
assert_costs (CgProfile *profile, const char *event, CgRange range, gboolean is_filtered,
              const CgCost *costs)
{
  g_autoptr (CgAnalysis) analysis = analyse (profile, event, range, is_filtered);

  for (int kind = 0; kind < N_KINDS; kind++)
    g_assert_cmpint (analysis->figures->self[cg_test_find (analysis, names[kind])], ==,
                     costs[kind]);
  g_assert_cmpint (analysis->figures->inclusive[cg_test_find (analysis, "main")], ==,
                   costs[0] + costs[1] + costs[2]);
}

static void
assert_run (CgProfile *profile, CgRange range, gboolean is_filtered, const Figures *figures)
{
  assert_costs (profile, "peak", range, is_filtered, figures->peak);
  assert_costs (profile, "allocated", range, is_filtered, figures->allocated);
  assert_costs (profile, "leaked", range, is_filtered, figures->leaked);
}

/* Directly, through a filter, through a document, and cut out. */
static void
test_routes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  for (int round = 0; round < 40; round++)
    {
      Run run;
      g_autoptr (CgDocument) document = cg_test_load (write_run (random, run));
      g_autoptr (CgDocument) saved = cg_test_load (cg_test_save ("run.callgaze", document));
      const int from = g_rand_int_range (random, 0, N_TICKS);
      const int to = g_rand_int_range (random, from + 1, N_TICKS + 1);
      const CgRange range = { 10 * MS * from, 10 * MS * (to - 1) + 1 };
      const Figures whole = simulate (run, 0, N_TICKS), part = simulate (run, from, to);
      g_autoptr (CgProfile) cut = cg_profile_cut (document->profile, range, NULL);

      assert_run (document->profile, CG_WHOLE_RUN, FALSE, &whole);
      assert_run (document->profile, range, FALSE, &part);
      assert_run (document->profile, range, TRUE, &part);
      assert_run (saved->profile, range, FALSE, &part);
      assert_run (cut, CG_WHOLE_RUN, FALSE, &part);
    }
}

/* Choosing a column's moment must give the figures that the column is drawn with. */
static void
check_chart (const char *sample, const char *event, CgCost peak)
{
  g_autoptr (CgDocument) recorded = cg_test_load (cg_test_sample (sample));
  g_autoptr (CgAnalysis) whole = cg_test_analyse (cg_test_save ("x.callgaze", recorded), NULL);
  g_autoptr (CgHeapChart) chart = cg_heap_chart_new (whole, 0, 100);

  g_assert_cmpint (cg_event_type_get_kind (cg_figures_get_event_type (whole->figures)), ==,
                   CG_EVENT_LEVEL);
  g_assert_cmpint (chart->columns.items[chart->peak].total, ==, peak);
  g_assert_cmpuint (chart->n_bands, ==, CG_MAX_HEAP_BANDS);
  for (gsize i = 0; i < chart->columns.length; i++)
    {
      const CgHeapColumn *column =
          &chart->columns.items[cg_heap_chart_find_column (chart, chart->columns.items[i].moment)];
      g_autoptr (CgAnalysis) moment =
          analyse (whole->profile, event, cg_range_for_moment (column->moment), TRUE);

      g_assert_cmpint (moment->figures->total, ==, column->total);
      for (guint band = 0; band < chart->n_bands; band++)
        g_assert_cmpint (moment->figures->self[chart->functions[band]], ==, column->held[band]);
    }
}

static void
test_chart (void)
{
  check_chart ("recorded-shop.heaptrack.zst", "peak", 1067988);
  check_chart ("recorded-shop.massif", "heap", 1067924);
}

static void
test_instructions (void)
{
  const char *path = cg_test_sample ("recorded-shop.massif");
  g_autofree char *text = run_cli (0, "report", "--from=1859688", "--to=1859689", path);
  g_autofree char *json = run_cli (0, "report", "--json", path);

  assert_contains (text, "1.86 M instr");
  assert_contains (text, "80.7 kB");
  assert_contains (json, "\"duration\":null");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/heap/routes", test_routes);
  g_test_add_func ("/heap/chart", test_chart);
  g_test_add_func ("/heap/instructions", test_instructions);
  return g_test_run ();
}
