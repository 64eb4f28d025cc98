/* The strip, the flame chart and the unusual stretch, without a window. */

#include "present/cg-time-text.h"
#include "render/time/cg-flame-chart.h"
#include "render/time/cg-strip-scene.h"
#include "support/cg-test.h"

#define MICROSECOND G_GINT64_CONSTANT (1000)
#define MILLISECOND G_GINT64_CONSTANT (1000000)
#define WIDTH 1000

static void
add_event (GString *trace, int process, int thread, const char *name, int start, int length)
{
  g_string_append_printf (
      trace, "%s{\"ph\":\"X\",\"pid\":%d,\"tid\":%d,\"name\":\"%s\",\"ts\":%d,\"dur\":%d}",
      trace->len > 0 ? "," : "[", process, thread, name, start, length);
}

static CgAnalysis *
analyse_trace (GString *trace, const CgViewState *state)
{
  return cg_test_analyse (cg_test_write ("trace.json", g_string_append (trace, "]")->str), state);
}

static const char *
get_name (const CgFlameChart *chart, const CgChartBox *box)
{
  return cg_symbols_get_name (chart->lanes->figures->graph->symbols,
                              cg_lanes_get_node (chart->lanes, box->frame));
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_time_text (void)
{
  assert_text (cg_text_for_time (2104 * MILLISECOND, 2 * MILLISECOND), "2.104 s");
  assert_text (cg_text_for_time (350 * MILLISECOND, 50 * MILLISECOND), "350 ms");
  assert_text (cg_text_for_time (1500, 500), "1.5 µs");
  assert_text (cg_text_for_time (3000 * MILLISECOND + 7, 1), "3.000000007 s");
}

static void
test_zoom (void)
{
  const CgRange run = { 0, 1000 };
  CgRange shown = cg_range_zoom (run, 0.5, 0.2, run);

  g_assert_true (cg_range_equal (shown, (CgRange){ 100, 600 }));
  g_assert_true (cg_range_equal (cg_range_pan (shown, 5, run), (CgRange){ 500, 1000 }));
  g_assert_true (cg_range_equal (cg_range_zoom (shown, 1e30, 0.9, run), run));
  shown = cg_range_zoom (shown, 0, 0, run);
  g_assert_cmpint (shown.to - shown.from, ==, CG_MIN_SHOWN_TIME);
}

static void
test_strip_rows (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgStripScene) scene = NULL;
  const CgActivity *columns;
  double busy = 0, selected = 0;

  add_event (trace, 1, 1, "small", 0, 100);
  add_event (trace, 2, 2, "medium", 0, 500);
  add_event (trace, 1, 3, "outer", 400, 600);
  add_event (trace, 1, 3, "inner", 500, 300);
  add_event (trace, 1, 3, "inner", 600, 100);
  analysis = analyse_trace (trace, NULL);
  scene = cg_strip_scene_new (
      analysis, (CgStripSettings){ cg_test_find (analysis, "inner"), WIDTH, FALSE }, NULL);

  /* The process with 700 µs comes before the one with 500, and takes its small thread along. */
  g_assert_cmpuint (scene->rows.length, ==, 3);
  for (gsize i = 0; i < 3; i++)
    {
      g_assert_cmpfloat (scene->lanes->lanes.items[scene->rows.items[i].lane].weight, ==,
                         ((double[]){ 600e3, 100e3, 500e3 })[i]);
      g_assert_cmpint (scene->rows.items[i].process != NULL, ==, i != 1);
    }
  columns = scene->rows.items[0].columns;
  for (guint x = 0; x < (guint) scene->axis.width; x++)
    {
      busy += columns[x].busy / scene->axis.width;
      selected += columns[x].selected / scene->axis.width;
    }
  g_assert_cmpfloat_with_epsilon (busy, 0.6, 1e-4);
  g_assert_cmpfloat_with_epsilon (selected, 0.3, 1e-4);
  g_assert_cmpfloat_with_epsilon (columns[(guint) (0.2 * scene->axis.width)].busy, 0, 1e-4);
  g_assert_cmpfloat_with_epsilon (columns[(guint) (0.65 * scene->axis.width)].selected, 1, 1e-4);
}

static void
test_many_threads (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgStripScene) scene = NULL;
  g_autoptr (CgStripScene) expanded = NULL;

  for (int thread = 1; thread <= 300; thread++)
    add_event (trace, 1, thread, "work", 0, 1000 + thread);
  analysis = analyse_trace (trace, NULL);
  scene = cg_strip_scene_new (analysis, (CgStripSettings){ CG_NONE, WIDTH, FALSE }, NULL);
  g_assert_cmpuint (scene->rows.length, ==, 5);
  assert_contains (scene->rows.items[0].name, "300");
  g_assert_cmpstr (scene->rows.items[4].name, ==, "296 more threads");
  g_assert_cmpfloat_with_epsilon (scene->rows.items[4].columns[10].busy, 296, 0.01);
  expanded = cg_strip_scene_new (analysis, (CgStripSettings){ CG_NONE, WIDTH, TRUE }, scene);
  g_assert_cmpuint (expanded->rows.length, ==, 300);
}

/* The last thread has only another event, whose figures are a million times as large. */
static void
test_rows_of_other_events (void)
{
  for (int n_threads = 2; n_threads <= 40; n_threads += 38)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (CgAnalysis) analysis = NULL;
      g_autoptr (CgStripScene) scene = NULL;
      const CgStripRow *row;

      for (int step = 0; step < 10; step++)
        for (int thread = 1; thread <= n_threads; thread++)
          g_string_append_printf (text, "app 1/%d 5.00%d000: %s:\n\t 400 work+0x1 (/app)\n\n",
                                  thread, step,
                                  thread < n_threads ? "1 page-faults" : "1000000 cycles");
      analysis = cg_test_analyse_text (text->str);
      scene = cg_strip_scene_new (analysis, (CgStripSettings){ CG_NONE, WIDTH, FALSE }, NULL);
      g_assert_cmpint (analysis->figures->total, ==, 10 * (n_threads - 1));
      row = &scene->rows.items[0];
      g_assert_cmpfloat_with_epsilon (row->columns[10].busy / row->full, 1, 0.01);
      if (n_threads == 40)
        g_assert_cmpfloat_with_epsilon (scene->rows.items[4].full / row->full, 35, 0.1);
    }
}

/* At any scale, every interval that crosses the edge of a pixel has one box at its own place. */
static void
test_chart_loses_nothing (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgFlameChart) chart = NULL;
  const CgSeries *series;

  for (int start = 0, length; start < 400000; start += length + g_rand_int_range (rand, 0, 9))
    {
      length = 4 << g_rand_int_range (rand, 0, g_rand_int_range (rand, 1, 12));
      add_event (trace, 1, 1, "request", start, length);
      add_event (trace, 1, 1, "parse", start, length / 4);
      add_event (trace, 1, 1, "reply", start + length / 2, length / 2 - 1);
    }
  analysis = analyse_trace (trace, NULL);
  chart = cg_flame_chart_new (analysis, NULL, "");
  series = chart->lanes->bands.items[0].series;
  for (CgRange shown = chart->lanes->run; shown.to - shown.from > 100;
       shown = cg_range_zoom (shown, 0.3, g_rand_double (rand), chart->lanes->run))
    {
      const CgAxis axis = { shown, 0, WIDTH };
      g_autofree guint8 *n_boxes = g_new0 (guint8, cg_series_count (series));

      cg_flame_chart_lay_out (chart, axis, 0, 200);
      g_assert_cmpuint (chart->boxes.length, <=, 2 * WIDTH + 2);
      for (const CgChartBox *box = chart->boxes.items;
           box < chart->boxes.items + chart->boxes.length; box++)
        {
          n_boxes[box->position]++;
          g_assert_cmpfloat_with_epsilon (
              box->left, cg_axis_get_x (&axis, series->times.items[box->position]), 0.01);
          g_assert_cmpfloat (box->top, ==,
                             CG_CHART_HEADER_HEIGHT
                                 + CG_CHART_ROW_HEIGHT
                                       * !g_str_equal (get_name (chart, box), "request"));
        }
      for (CgId i = 0; i < cg_series_count (series); i++)
        {
          const double left = MAX (cg_axis_get_x (&axis, series->times.items[i]), 0);
          const double right = MIN (cg_axis_get_x (&axis, cg_series_get_end (series, i)), WIDTH);

          g_assert_cmpuint (n_boxes[i], <=, right >= left);
          g_assert_cmpuint (n_boxes[i], >=, right - left > 1.01);
        }
    }
}

static char *
describe (CgFlameChart *chart, gsize section, guint row, CgTime time)
{
  return cg_flame_chart_describe (
      chart, (CgPoint){ cg_axis_get_x (&chart->axis, time),
                        CG_RULER_HEIGHT + chart->sections.items[section].top
                            + CG_CHART_HEADER_HEIGHT + row * CG_CHART_ROW_HEIGHT + 5 });
}

static void
test_tooltips (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (
      cg_test_write (
          "trace.json",
          "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"load\",\"ts\":5000,\"dur\":1000},"
          "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"read\",\"ts\":5200,\"dur\":300,\"args\":{"
          "\"file\":\"<a>.txt\"}},"
          "{\"ph\":\"i\",\"pid\":1,\"tid\":1,\"name\":\"ready\",\"ts\":5700},"
          "{\"ph\":\"C\",\"pid\":1,\"name\":\"queue\",\"ts\":5100,\"args\":{\"length\":12}}]"),
      NULL);
  g_autoptr (CgFlameChart) chart = cg_flame_chart_new (analysis, NULL, "");
  g_autofree char *reading = NULL;
  gsize counter;

  cg_flame_chart_lay_out (chart, (CgAxis){ chart->lanes->run, 0, WIDTH }, 0, 400);
  g_assert_cmpuint (chart->sections.length, ==, 3);
  counter = chart->sections.items[1].moments->kind == CG_MOMENTS_COUNTER;
  assert_text (describe (chart, 2, 1, 300 * MICROSECOND),
               "read\nStart: 200 µs\nDuration: 300 µs\nfile: <a>.txt");
  assert_text (describe (chart, 2, 1, 600 * MICROSECOND), NULL);
  assert_text (describe (chart, !counter, 0, 700 * MICROSECOND), "ready\nAt 700 µs");
  assert_text (describe (chart, counter, 0, 50 * MICROSECOND), NULL);
  reading = describe (chart, counter, 0, 900 * MICROSECOND);
  assert_contains (reading, "12 since 100 µs");
}

static void
test_samples (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgTarget) folded = NULL;
  g_autofree char *root = NULL;
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgFlameChart) chart = NULL;
  const char *path =
      cg_test_write ("run.speedscope.json",
                     "{\"shared\":{\"frames\":[{\"name\":\"main\"},{\"name\":\"a\"},{\"name\":"
                     "\"b\"}]},\"profiles\":[{\"type\":\"sampled\",\"unit\":\"milliseconds\","
                     "\"startValue\":0,\"endValue\":40,\"samples\":[[0,1],[0,1,2],[0,2],[0,1]],"
                     "\"weights\":[10,10,10,10]}]}");

  analysis = cg_test_analyse (path, NULL);
  chart = cg_flame_chart_new (analysis, NULL, "");
  cg_flame_chart_lay_out (chart, (CgAxis){ chart->lanes->run, 0, WIDTH }, 0, 400);
  g_assert_cmpuint (chart->boxes.length, ==, 5);
  root = describe (chart, 0, 0, MILLISECOND);
  assert_contains (root, "Duration: about 40.0 ms, from 4 samples");
  assert_text (describe (chart, 0, 1, 35 * MILLISECOND),
               "a\nStart: 30.0 ms\nDuration: about 10.0 ms, from 1 sample");

  /* Without "a", the two samples of "b" are neighbours. */
  folded = cg_test_target (analysis, "a");
  cg_filters_add (&state->filters, CG_FILTER_FOLD, folded);
  cg_flame_chart_free (chart);
  cg_analysis_unref (analysis);
  analysis = cg_test_analyse (path, state);
  chart = cg_flame_chart_new (analysis, NULL, "");
  cg_flame_chart_lay_out (chart, (CgAxis){ chart->lanes->run, 0, WIDTH }, 0, 400);
  g_assert_cmpuint (chart->boxes.length, ==, 2);
  assert_text (describe (chart, 0, 1, 15 * MILLISECOND),
               "b\nStart: 10.0 ms\nDuration: about 20.0 ms, from 2 samples");
}

/* @pattern has a letter for each millisecond, which names the function that runs. */
static gboolean
find_stretch (const char *pattern, CgStretch *stretch)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (CgAnalysis) analysis = NULL;

  for (int i = 0; pattern[i] != '\0'; i++)
    add_event (trace, 1, 1, (const char[]){ pattern[i], '\0' }, i * 1000, 1000);
  analysis = analyse_trace (trace, NULL);
  return cg_find_unusual_stretch (analysis->whole, stretch);
}

static void
test_stretch (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_source ("tests/time/latency-spike.cpuprofile.gz"), NULL);
  CgStretch stretch;

  g_assert_true (cg_find_unusual_stretch (analysis->whole, &stretch));
  g_assert_cmpuint (stretch.node, ==, cg_test_find (analysis, "evict"));

  g_assert_true (find_stretch ("abababababXXXabababababababab", &stretch));
  g_assert_cmpfloat_with_epsilon ((double) stretch.range.from, 10e6, 2e4);
  g_assert_cmpfloat_with_epsilon ((double) stretch.range.to, 13e6, 2e4);
  g_assert_false (find_stretch ("abababababababababababababab", &stretch));
  g_assert_false (find_stretch ("XXXababababababababababababab", &stretch));
  g_assert_false (find_stretch ("abXababXababXababXababXababXa", &stretch));
  g_assert_false (find_stretch ("aaaaaaaaaaaaXXXbbbbbbbbbbbbbb", &stretch));
}

static void
test_export (void)
{
  const char *picture = cg_test_scratch ("timeline.png");
  const char *spike = cg_test_source ("tests/time/latency-spike.cpuprofile.gz");
  g_autofree char *output = run_cli (0, "export", "--view", "timeline", "--from", "2.33", "--to",
                                     "2.42", "-o", picture, spike);
  cairo_surface_t *surface = cairo_image_surface_create_from_png (picture);
  const int width = cairo_image_surface_get_width (surface);
  const guint32 *pixels = (const guint32 *) (gconstpointer) cairo_image_surface_get_data (surface);
  g_autofree char *refusal =
      run_cli (2, "export", "--view", "timeline", "-o", picture, cg_test_calc ());
  guint n_coloured = 0;

  /* Under the grey frame of the runtime, the spike is three of the program's own, each 34 pixels
   * high. */
  for (int y = 0; y < cairo_image_surface_get_height (surface); y++)
    n_coloured += (pixels[y * width + width * 2 / 3] & 0xff)
                  > (pixels[y * width + width * 2 / 3] >> 16 & 0xff) + 40;
  g_assert_cmpuint (n_coloured, >=, 3 * 34);
  g_assert_cmpuint (n_coloured, <, 4 * 34);
  cairo_surface_destroy (surface);
  assert_contains (refusal, "no times");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/time-views/text", test_time_text);
  g_test_add_func ("/time-views/zoom", test_zoom);
  g_test_add_func ("/time-views/strip-rows", test_strip_rows);
  g_test_add_func ("/time-views/many-threads", test_many_threads);
  g_test_add_func ("/time-views/rows-of-other-events", test_rows_of_other_events);
  g_test_add_func ("/time-views/chart-loses-nothing", test_chart_loses_nothing);
  g_test_add_func ("/time-views/tooltips", test_tooltips);
  g_test_add_func ("/time-views/samples", test_samples);
  g_test_add_func ("/time-views/stretch", test_stretch);
  g_test_add_func ("/time-views/export", test_export);
  return g_test_run ();
}
