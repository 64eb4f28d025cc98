/* The strip and the Timeline page in the real window. */

#include "app/panes/cg-function-list.h"
#include "app/time/cg-chart-canvas.h"
#include "app/time/cg-strip-canvas.h"
#include "support/cg-driver.h"

#define MILLISECOND G_GINT64_CONSTANT (1000000)

/* Two threads. The third of four requests is slow. */
static const char trace[] =
    "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"request\",\"ts\":0,\"dur\":1000},"
    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"request\",\"ts\":10000,\"dur\":2000},"
    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"request\",\"ts\":60000,\"dur\":10000},"
    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"lock\",\"ts\":61000,\"dur\":8000},"
    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"request\",\"ts\":97000,\"dur\":3000},"
    "{\"ph\":\"X\",\"pid\":1,\"tid\":2,\"name\":\"flush\",\"ts\":20000,\"dur\":5000}]";

static CgStripCanvas *
find_strip (void)
{
  CgStripCanvas *strip = cg_driver_find (NULL, CG_TYPE_STRIP_CANVAS);

  wait_until (cg_strip_canvas_get_scene (strip) != NULL);
  cg_driver_settle ();
  return strip;
}

static CgPoint
locate (CgTime milliseconds)
{
  return (CgPoint){ cg_axis_get_x (&cg_strip_canvas_get_scene (find_strip ())->axis,
                                   milliseconds * MILLISECOND),
                    CG_RULER_HEIGHT + 8 };
}

static const CgAnalysis *
get_analysis (void)
{
  return cg_session_get_analysis (cg_driver_get_session ());
}

static void
assert_near (CgRange range, double from, double to, double tolerance)
{
  g_assert_cmpfloat_with_epsilon ((double) range.from / MILLISECOND, from, tolerance);
  g_assert_cmpfloat_with_epsilon ((double) range.to / MILLISECOND, to, tolerance);
}

static void
test_spike (void)
{
  cg_driver_open (cg_test_source ("tests/time/latency-spike.cpuprofile.gz"));
  g_assert_false (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "evict"));
  cg_driver_drag (find_strip (), locate (2280), locate (2460));
  assert_near (get_analysis ()->scope.range, 2280, 2460, 10);
  cg_driver_click_label ("Compare with the Rest");
  g_assert_true (get_analysis ()->other->scope.is_rest);
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "evict"));
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    {
      g_autofree char *action = g_strconcat ("page::", cg_page_names[page], NULL);

      cg_driver_act (action);
    }
  cg_driver_act ("clear-range");
  g_assert_null (get_analysis ()->other);
  g_assert_true (get_analysis ()->figures == get_analysis ()->whole);
  cg_driver_act ("back");
  assert_near (get_analysis ()->scope.range, 2280, 2460, 10);
  cg_driver_close ();
}

static void
press_for_range (const char *keys)
{
  const CgRange before = cg_driver_get_state ()->range;

  cg_driver_press (keys);
  wait_until (!cg_range_equal (cg_driver_get_state ()->range, before));
  cg_driver_settle ();
}

static void
test_stretch (void)
{
  cg_driver_open (cg_test_source ("tests/time/latency-spike.cpuprofile.gz"));
  gtk_widget_grab_focus (GTK_WIDGET (find_strip ()));
  press_for_range ("u");
  g_assert_true (cg_range_contains (get_analysis ()->scope.range, 2400 * MILLISECOND));
  g_assert_cmpstr (cg_driver_get_state ()->selected->function.name, ==, "evict");
  cg_driver_close ();
}

static void
test_strip (void)
{
  const CgPoint second_name = { 30, CG_RULER_HEIGHT + 30 };

  cg_driver_open (cg_test_write ("trace.json", trace));
  cg_driver_drag (find_strip (), locate (50), locate (15));
  g_assert_cmpint (get_analysis ()->figures->total, ==, 5 * MILLISECOND);
  cg_driver_drag (find_strip (), locate (50), locate (75));
  assert_near (cg_driver_get_state ()->range, 15, 75, 0.3);
  g_assert_cmpint (get_analysis ()->figures->total, ==, 15 * MILLISECOND);
  press_for_range ("Right");
  assert_near (cg_driver_get_state ()->range, 21, 81, 0.4);
  press_for_range ("shift+Left");
  assert_near (cg_driver_get_state ()->range, 21, 75, 0.4);
  press_for_range ("Escape");
  g_assert_true (cg_range_is_whole (cg_driver_get_state ()->range));

  cg_driver_drag (find_strip (), locate (5), locate (40));
  cg_driver_click_label ("With Another Range");
  assert_near (get_analysis ()->other->scope.range, 5, 40, 0.3);
  g_assert_cmpint (get_analysis ()->other->figures->total, ==, 7 * MILLISECOND);
  g_assert_cmpint (get_analysis ()->own->figures->total, ==, 10 * MILLISECOND);

  /* A drag over nothing leaves every page without costs. */
  cg_driver_act ("clear-range");
  cg_driver_drag (find_strip (), locate (30), locate (50));
  g_assert_cmpint (get_analysis ()->figures->total, ==, 0);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    {
      g_autofree char *action = g_strconcat ("page::", cg_page_names[page], NULL);

      cg_driver_act (action);
    }
  cg_driver_act ("clear-range");

  cg_driver_click (find_strip (), second_name, 1);
  g_assert_cmpint (get_analysis ()->figures->total, ==, 5 * MILLISECOND);
  cg_driver_press ("Down");
  cg_driver_press ("Return");
  g_assert_cmpint (get_analysis ()->figures->total, ==, 16 * MILLISECOND);
  cg_driver_press ("Return");
  g_assert_cmpint (get_analysis ()->figures->total, ==, 21 * MILLISECOND);
  cg_driver_close ();
}

static void
test_note (void)
{
  g_autoptr (CgTarget) target = cg_target_new (
      &(CgTarget){ .kind = CG_TARGET_RANGE, .range = { 60 * MILLISECOND, 70 * MILLISECOND } });
  g_autoptr (CgNote) note = cg_note_new (target, "The slow one", CG_NOTE_RED, NULL);

  cg_driver_open (cg_test_write ("trace.json", trace));
  cg_session_annotate (cg_driver_get_session (),
                       cg_annotations_replace_note (
                           cg_session_get_annotations (cg_driver_get_session ()), NULL, note));
  cg_driver_click (find_strip (), (CgPoint){ locate (60).x + 6, 8 }, 1);
  g_assert_true (cg_range_equal (cg_driver_get_state ()->range, target->range));
  cg_session_revert (cg_driver_get_session (), -1);
  cg_driver_close ();
}

static void
test_timeline (void)
{
  CgWindow *window = cg_driver_open (cg_test_write ("trace.json", trace));
  g_autoptr (CgTarget) request = cg_test_target (get_analysis (), "request");
  const double second_row = CG_RULER_HEIGHT + CG_CHART_HEADER_HEIGHT + 1.5 * CG_CHART_ROW_HEIGHT;
  CgChartCanvas *canvas;
  double width;

  cg_session_select (cg_driver_get_session (), request);
  wait_until (
      cg_driver_find_label (
          window, "request: 4 calls · median 2.00 ms · 95% within 10.0 ms · longest 10.0 ms")
      != NULL);
  cg_driver_click_label ("Longest Call");
  canvas = cg_driver_find (window, CG_TYPE_CHART_CANVAS);
  width = gtk_widget_get_width (GTK_WIDGET (canvas));
  assert_near (cg_chart_canvas_get_chart (canvas)->axis.shown, 55, 75, 0.001);

  cg_driver_click (canvas, (CgPoint){ width / 2, second_row }, 1);
  g_assert_cmpstr (cg_driver_get_state ()->selected->function.name, ==, "lock");
  cg_driver_press ("w");
  assert_near (cg_driver_get_state ()->timeline, 58.75, 71.25, 0.05);
  cg_driver_drag (canvas, (CgPoint){ width * 0.6, second_row + 90 },
                  (CgPoint){ width * 0.4, second_row + 90 });
  assert_near (cg_driver_get_state ()->timeline, 61.25, 73.75, 0.1);
  cg_driver_press ("r");
  assert_near (cg_driver_get_state ()->range, 61, 69, 0.001);
  cg_driver_press ("ctrl+Up");
  g_assert_cmpstr (cg_driver_get_state ()->selected->function.name, ==, "request");
  cg_driver_press ("Escape");
  cg_driver_drag (canvas, (CgPoint){ width * 0.15, 8 }, (CgPoint){ width * 0.3, 8 });
  g_assert_cmpint (get_analysis ()->figures->total, ==, 5 * MILLISECOND);
  assert_near (cg_chart_canvas_get_chart (canvas)->axis.shown, 0, 100, 0.001);
  cg_driver_close ();
}

static void
test_without_times (void)
{
  CgWindow *window = cg_driver_open (cg_test_calc ());

  g_assert_null (cg_driver_find (window, CG_TYPE_STRIP_CANVAS));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "select-range"));
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-time/spike", test_spike);
  g_test_add_func ("/window-time/stretch", test_stretch);
  g_test_add_func ("/window-time/strip", test_strip);
  g_test_add_func ("/window-time/note", test_note);
  g_test_add_func ("/window-time/timeline", test_timeline);
  g_test_add_func ("/window-time/without-times", test_without_times);
  return g_test_run ();
}
