/* The flame graph, the tree and the map in the real window. */

#include "app/panes/cg-call-list.h"
#include "app/trees/cg-tile-canvas.h"
#include "app/trees/cg-tree-page.h"
#include "support/cg-driver.h"
#include "support/cg-execution.h"

static CgTileScene *
get_scene (void)
{
  return cg_tile_canvas_get_scene (cg_driver_find (NULL, CG_TYPE_TILE_CANVAS));
}

static CgId
find (const char *name)
{
  return cg_test_find (cg_session_get_analysis (cg_driver_get_session ()), name);
}

static void
click_tile (const char *name, int n_clicks)
{
  CgTileCanvas *canvas = cg_driver_find (NULL, CG_TYPE_TILE_CANVAS);
  CgId tile = 0;
  CgRect box;

  while (get_scene ()->tiles.items[tile].row.node != find (name))
    g_assert_cmpuint (++tile, <, get_scene ()->tiles.length);
  box = cg_tile_canvas_locate (canvas, tile);
  cg_driver_click (canvas, (CgPoint){ box.x + box.width / 2, box.y + 8 }, n_clicks);
}

static gboolean
is_zoomed_to (const char *name)
{
  return get_scene ()->tiles.items[0].row.node == (name != NULL ? find (name) : CG_NONE);
}

static void
test_flame_and_hot_path (void)
{
  cg_driver_open (cg_test_calc ());
  cg_driver_click_label ("Flame");
  wait_until (cg_driver_find_label (NULL, "Estimated") != NULL);
  click_tile ("evaluate", 1);
  wait_until (is_zoomed_to ("evaluate") && cg_driver_summary_has ("evaluate"));
  cg_driver_press ("Up");
  wait_until (cg_driver_summary_has ("parse_sum"));
  cg_driver_press ("BackSpace");
  wait_until (is_zoomed_to ("main"));
  cg_driver_click_label ("Whole profile");
  wait_until (is_zoomed_to (NULL));

  cg_driver_press ("h");
  wait_until (cg_driver_summary_has ("__strcmp_avx2"));
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_TREE_PAGE, "__strcmp_avx2"));
  cg_driver_press ("Left");
  wait_until (cg_driver_summary_has ("lookup"));
  cg_driver_act ("zoom-in");
  g_assert_true (cg_driver_row_has (CG_TYPE_TREE_PAGE, 0, "lookup"));
  cg_driver_close ();
}

static void
test_search_and_map (void)
{
  cg_driver_open (cg_test_source ("tests/data/recursive-loops.callgaze"));
  cg_driver_act ("page::map");
  g_assert_null (cg_driver_find_label (NULL, "Estimated"));
  click_tile ("f", 2);
  wait_until (is_zoomed_to ("f"));
  cg_driver_press ("ctrl+f");
  cg_driver_type ("g");
  wait_until (cg_driver_find_label (NULL, "The search matches 50.0% of the total") != NULL);
  cg_driver_act ("page::flame");
  cg_driver_act ("flame-root::callers");
  g_assert_true (is_zoomed_to ("f"));
  cg_driver_close ();
}

static void
test_filter_chip (void)
{
  cg_driver_open (cg_test_source ("tests/data/recursive-loops.callgaze"));
  cg_driver_act ("page::flame");
  click_tile ("g", 1);
  wait_until (cg_driver_summary_has ("g"));
  cg_driver_act ("all-calls");
  g_assert_true (cg_driver_row_has (CG_TYPE_CALL_LIST, 0, "main\t50.0%\t15"));
  cg_driver_act ("focus(@aay [])");
  g_assert_cmpint (get_scene ()->tiles.items[0].weight, ==, 15);
  cg_driver_click_label ("Focus: g");
  wait_until (get_scene ()->tiles.items[0].weight == 30);
  cg_driver_close ();
}

static void
test_deep_chain (void)
{
  g_autofree CgExecution *run = cg_execution_new_chain (100000);
  g_autofree char *text = cg_execution_write_xdebug (run);

  cg_driver_open (cg_test_write ("deep", text));
  cg_driver_act ("all-calls");
  cg_driver_act ("page::flame");
  g_assert_cmpuint (get_scene ()->tiles.length, >, 99000);
  cg_driver_act ("icicle");
  cg_driver_act ("flame-root::inverted");
  g_assert_cmpuint (get_scene ()->tiles.length, >, 100);
  cg_driver_act ("page::map");
  g_assert_cmpuint (get_scene ()->tiles.length, >, 10);
  cg_driver_act ("hot-path");
  g_assert_nonnull (cg_driver_find_label (NULL, "Level 100000"));
  cg_driver_act ("zoom-in");
  g_assert_true (cg_driver_row_has (CG_TYPE_TREE_PAGE, 0, "f3"));
  cg_driver_act ("tree-shape::bottom-up");
  g_assert_true (cg_driver_row_has (CG_TYPE_TREE_PAGE, 0, "33333"));
  cg_driver_act ("hot-path");
  cg_driver_act ("tree-shape::flat");
  g_assert_true (cg_driver_row_has (CG_TYPE_TREE_PAGE, 0, "100.0%"));
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-trees/flame-and-hot-path", test_flame_and_hot_path);
  g_test_add_func ("/window-trees/search-and-map", test_search_and_map);
  g_test_add_func ("/window-trees/filter-chip", test_filter_chip);
  g_test_add_func ("/window-trees/deep-chain", test_deep_chain);
  return g_test_run ();
}
