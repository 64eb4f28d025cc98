/* Memory profiles in the real window. */
#include "app/code/cg-source-view.h"
#include "app/memory/cg-heap-canvas.h"
#include "memory/cg-heap-test.h"
#include "render/memory/cg-heap-drawing.h"
#include "support/cg-driver.h"

#define MS ((CgTime) 1000000)

static void
test_leak_to_line (void)
{
  g_autofree char *text = NULL;
  CgSourceView *view;

  cg_driver_start (record_with_heaptrack ());
  cg_driver_click_label ("open_session leaks 60.0 kB.");
  wait_until ((view = cg_driver_find (NULL, CG_TYPE_SOURCE_VIEW)) != NULL);
  cg_driver_settle ();
  g_assert_cmpstr (cg_driver_get_state ()->event, ==, "leaked");
  g_assert_cmpuint (cg_source_view_get_line (view), ==, 17);
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "text", &text, NULL);
  assert_contains (text, "sink = malloc (1000);");
  cg_driver_close ();
}

static CgHeapCanvas *
await_canvas (void)
{
  CgHeapCanvas *canvas;

  wait_until ((canvas = cg_driver_find (NULL, CG_TYPE_HEAP_CANVAS)) != NULL
              && cg_heap_canvas_get_chart (canvas) != NULL);
  cg_driver_settle ();
  return canvas;
}

static CgPoint
locate (CgHeapCanvas *canvas, CgTime time)
{
  const CgHeapDrawing drawing =
      cg_heap_drawing_lay_out (cg_heap_canvas_get_chart (canvas),
                               gtk_widget_get_width (GTK_WIDGET (canvas)), CG_HEAP_DRAWING_HEIGHT);

  return (CgPoint){ cg_axis_get_x (&drawing.axis, time), CG_HEAP_DRAWING_HEIGHT / 2.0 };
}

static CgCost
get_total (void)
{
  return cg_session_get_analysis (cg_driver_get_session ())->figures->total;
}

/* Each 100 ms, keep() allocates 4,096 bytes for good, and churn() 256 for a moment. */
static const char *
write_steps (void)
{
  g_autoptr (GString) text = g_string_new (
      "v 10400 3\nX ./a\ns 4 keep\ns 5 churn\ni 1 0 1\ni 2 0 2\nt 1 0\nt 2 0\na 1000 1\na 100 2\n");

  for (guint i = 1; i <= 10; i++)
    g_string_append_printf (text, "+ 1\n- 1\n+ 0\nc %x\n", 100 * i);
  return cg_test_write ("steps.heaptrack", text->str);
}

static void
test_moments_and_ranges (void)
{
  CgHeapCanvas *canvas;

  cg_driver_start (write_steps ());
  canvas = await_canvas ();
  cg_driver_click (canvas, locate (canvas, 250 * MS), 1);
  wait_until (get_total () == 3 * 4096);
  wait_until (cg_driver_find_label (NULL, "12.3 kB held at 200 ms") != NULL);
  cg_driver_press ("Right");
  wait_until (get_total () == 4 * 4096);

  cg_driver_click_label ("Compare with the Peak");
  wait_until (cg_driver_find_label (NULL, "keep grew by 24.6 kB.") != NULL);
  cg_driver_press ("Escape");
  wait_until (cg_range_is_whole (cg_driver_get_state ()->range));
  g_assert_cmpint (cg_driver_get_state ()->compare.mode, ==, CG_COMPARE_NOTHING);

  cg_driver_drag (canvas, locate (canvas, 150 * MS), locate (canvas, 450 * MS));
  wait_until (get_total () == 3 * (4096 + 256));
  wait_until (cg_driver_find_label (NULL, "keep leaves 12.3 kB behind.") != NULL);
  g_assert_cmpstr (cg_driver_get_state ()->columns[0], ==, "leaked");
  cg_driver_act ("clear-range");
  g_assert_cmpint (get_total (), ==, 10 * 4096);
  g_assert_null (cg_driver_get_state ()->columns[0]);
  cg_driver_close ();
}

/* A click goes to the nearest snapshot that has detail. */
static void
test_snapshots (void)
{
  CgHeapCanvas *canvas;

  cg_driver_start (cg_test_sample ("recorded-shop.massif"));
  canvas = await_canvas ();
  cg_driver_click (canvas, locate (canvas, 1700000), 1);
  wait_until (cg_driver_find_label (NULL, "80.7 kB held at 1.86 M instr") != NULL);
  cg_driver_press ("p");
  wait_until (get_total () == 1067924);
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/memory/leak-to-line", test_leak_to_line);
  g_test_add_func ("/memory/moments-and-ranges", test_moments_and_ranges);
  g_test_add_func ("/memory/snapshots", test_snapshots);
  return g_test_run ();
}
