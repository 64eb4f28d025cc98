/* The main job in the real window: the graph, the lists and the events. */

#include "app/graph/cg-graph-canvas.h"
#include "app/panes/cg-call-list.h"
#include "app/panes/cg-function-list.h"
#include "app/table/cg-cell.h"
#include "support/cg-driver.h"

#define CYCLE cg_test_sample ("cycle-two-entries.callgrind")

static CgGraphScene *
get_scene (void)
{
  return cg_graph_canvas_get_scene (cg_driver_find (NULL, CG_TYPE_GRAPH_CANVAS));
}

static CgId
find (const char *name)
{
  return cg_test_find (cg_session_get_analysis (cg_driver_get_session ()), name);
}

static void
click_node (const char *name, int n_clicks)
{
  CgGraphCanvas *canvas = cg_driver_find (NULL, CG_TYPE_GRAPH_CANVAS);
  CgRect box;

  g_assert_true (cg_graph_scene_find_box (get_scene (), find (name), &box));
  cg_driver_click (canvas, cg_graph_canvas_locate (canvas, cg_rect_get_centre (box)), n_clicks);
}

static void
assert_shows (const char *name, const char *inclusive, CgCost total)
{
  wait_until (cg_driver_summary_has (name) && cg_driver_summary_has (inclusive));
  cg_driver_settle ();
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_FUNCTION_LIST, name));
  g_assert_cmpint (get_scene ()->figures->total, ==, total);
}

static void
test_click_switch_and_go_back (void)
{
  CgWindow *window = cg_driver_open (CYCLE);

  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "cycle-two-entries.callgrind");
  assert_shows ("main", "100.0% · 500", 500);

  click_node ("leaf", 1);
  assert_shows ("leaf", "51.0% · 255", 500);
  g_assert_true (cg_driver_row_has (CG_TYPE_CALL_LIST, 0, "pong\t36.0%\t180\t2"));
  g_assert_cmpuint (get_scene ()->centre, ==, find ("main"));

  cg_driver_click_label ("Instructions");
  cg_driver_click_label ("L1 data read misses");
  assert_shows ("leaf", "100.0% · 17", 17);
  g_assert_true (cg_driver_row_has (CG_TYPE_CALL_LIST, 0, "pong\t70.6%\t12\t2"));

  cg_driver_press ("alt+Left");
  assert_shows ("leaf", "51.0% · 255", 500);
  cg_driver_press ("alt+Left");
  assert_shows ("main", "100.0% · 500", 500);
  cg_driver_press ("alt+Right");
  assert_shows ("leaf", "51.0% · 255", 500);
  cg_driver_close ();
}

static void
test_move_in_graph (void)
{
  cg_driver_open (CYCLE);
  click_node ("rec", 2);
  wait_until (get_scene ()->centre == find ("rec"));
  cg_driver_press ("Down");
  wait_until (cg_driver_summary_has ("leaf"));
  cg_driver_press ("Return");
  wait_until (get_scene ()->centre == find ("leaf"));
  cg_driver_act ("caller-depth(uint32 0)");
  g_assert_cmpuint (get_scene ()->nodes.length, ==, 1);
  g_assert_nonnull (cg_driver_find_label (NULL, "3 calls hidden"));
  cg_driver_close ();
}

static void
test_search_and_sort (void)
{
  cg_driver_open (cg_test_calc ());
  cg_driver_await_window ();
  cg_driver_click_label ("Self");
  wait_until (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "__strcmp_avx2"));
  cg_driver_press ("ctrl+f");
  cg_driver_type ("parse_ calc.c");
  wait_until (g_str_equal (cg_driver_get_state ()->search, "parse_ calc.c"));
  cg_driver_press ("Return");
  wait_until (cg_driver_summary_has ("parse_factor"));
  cg_driver_click_label ("In Cycle 1");
  wait_until (cg_driver_find_label (NULL, "Members") != NULL);
  cg_driver_act ("toggle-column::Bc");
  g_assert_nonnull (cg_driver_find_label (NULL, "Bc Self"));
  cg_driver_act ("grouping::file");
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "calc.c"));
  cg_driver_close ();
}

static gboolean
shows_row (GtkWidget *table, guint row)
{
  for (int y = 0; y < gtk_widget_get_height (table); y += 8)
    {
      GtkWidget *widget = gtk_widget_pick (table, 20, y, GTK_PICK_DEFAULT);

      if (CG_IS_CELL (widget) && cg_cell_get_row (CG_CELL (widget)) == row)
        return TRUE;
    }
  return FALSE;
}

/* Scrolling rests on an inner widget of GtkColumnView, which another GTK may not have. */
static void
test_last_row (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (CgTarget) last = NULL;
  GtkWidget *table;

  for (int i = 1; i <= 50000; i++)
    g_string_append_printf (text, "fn=<b>f%d\n1 %d\n", i, i);
  cg_driver_open (cg_test_write ("many", text->str));
  table = cg_driver_find (cg_driver_find (NULL, CG_TYPE_FUNCTION_LIST), CG_TYPE_TABLE);
  g_assert_true (shows_row (table, 0));
  last = cg_test_target (cg_session_get_analysis (cg_driver_get_session ()), "<b>f1");
  cg_session_go_to (cg_driver_get_session (), last);
  wait_until (shows_row (table, 49999));
  g_assert_true (cg_driver_summary_has ("<b>f1"));
  cg_driver_close ();
}

static void
test_parts (void)
{
  cg_driver_open (cg_test_sample ("combined-parts.callgrind"));
  cg_driver_act ("show-panel::parts");
  cg_driver_click_label ("Only");
  assert_shows ("main", "100.0% · 100", 100);
  g_assert_nonnull (cg_driver_find_label (NULL, "1 of 2 dumps"));
  cg_driver_act ("toggle-part(uint32 0)");
  g_assert_nonnull (cg_driver_find_label (NULL, "No Functions"));
  cg_driver_close ();
}

static void
test_without_dot (void)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));

  g_setenv ("PATH", cg_test_scratch ("nothing"), TRUE);
  cg_driver_open (CYCLE);
  g_setenv ("PATH", path, TRUE);
  g_assert_nonnull (cg_driver_find_label (NULL, "Could Not Draw the Graph"));
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_FUNCTION_LIST, "main"));
  cg_driver_close ();
}

static void
test_every_sample (void)
{
  static const char *const steps[] = { "page::flame",    "page::tree",         "page::map",
                                       "all-calls",      "collapse-recursion", "as-written",
                                       "focus(@aay [])", "page::graph" };
  g_autoptr (GDir) folder = g_dir_open (cg_test_sample (""), 0, NULL);
  const CgAnalysis *analysis;
  const char *name;

  while ((name = g_dir_read_name (folder)) != NULL)
    {
      cg_driver_open (cg_test_sample (name));
      for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
        cg_driver_act (steps[i]);
      analysis = cg_session_get_analysis (cg_driver_get_session ());
      if (cg_profile_has_calls (analysis->profile))
        g_assert_true (get_scene ()->figures == analysis->figures);
      else
        g_assert_null (cg_driver_find (NULL, CG_TYPE_GRAPH_CANVAS));
      cg_driver_close ();
    }
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window/click-switch-and-go-back", test_click_switch_and_go_back);
  g_test_add_func ("/window/move-in-graph", test_move_in_graph);
  g_test_add_func ("/window/search-and-sort", test_search_and_sort);
  g_test_add_func ("/window/last-row", test_last_row);
  g_test_add_func ("/window/parts", test_parts);
  g_test_add_func ("/window/without-dot", test_without_dot);
  g_test_add_func ("/window/every-sample", test_every_sample);
  return g_test_run ();
}
