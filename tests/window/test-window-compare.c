/* Comparisons in the real window. */

#include "app/panes/cg-call-list.h"
#include "app/panes/cg-function-list.h"
#include "app/trees/cg-tree-page.h"
#include "support/cg-driver.h"

#define RUN(name, cost)                                                                            \
  "events: Ir\nfn=main\n1 10\ncfn=" name "\ncalls=1 1\n2 " cost "\nfn=" name "\n1 " cost "\n"

static void
test_two_files (void)
{
  const char *old = cg_test_write ("old", RUN ("slow", "190"));
  g_autoptr (GFile) saved = g_file_new_for_path (cg_test_scratch ("both.callgaze"));
  CgWindow *window = cg_driver_open (cg_test_write ("new", RUN ("quick", "40")));

  cg_driver_act ("compare-with");
  cg_driver_choose (old);
  wait_until (cg_driver_find_label (window, "The total fell by 75.00%, from 200 to 50.") != NULL);
  cg_driver_settle ();
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "slow\t190\t0\t\t-190\tgone"));
  cg_driver_click_label ("Swap");
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "slow\t0\t190"));
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "\tnew"));
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    {
      g_autofree char *action = g_strconcat ("page::", cg_page_names[page], NULL);

      cg_driver_act (action);
    }
  cg_driver_act ("hot-path");
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_TREE_PAGE, "slow"));
  cg_driver_write_note ("Only the other side has this");
  cg_open_file_save (cg_window_get_open_file (window), saved, TRUE);
  cg_driver_settle ();
  cg_driver_close ();

  window = cg_driver_open (g_file_peek_path (saved));
  g_assert_nonnull (cg_driver_find_label (window, "The total rose by 300.00%, from 50 to 200."));
  g_assert_null (cg_driver_find_label (window, "No match in this profile"));
  cg_driver_act ("compare::nothing");
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "100.0%\t50"));
  cg_driver_close ();
}

static void
test_runs (void)
{
  CgWindow *window = cg_driver_open (cg_test_source ("tests/analysis/runs/after"));
  g_autofree char *uri =
      g_filename_to_uri (cg_test_source ("tests/analysis/runs/before"), NULL, NULL);
  g_autoptr (GFile) saved = g_file_new_for_path (cg_test_scratch ("runs.callgaze"));

  g_action_group_activate_action (G_ACTION_GROUP (window), "compare-uri",
                                  g_variant_new_string (uri));
  wait_until (cg_driver_find_label (window, "Before: 10 runs · After: 10 runs") != NULL);
  cg_driver_act ("compare-shares");
  cg_driver_write_note ("Ten runs a side");
  cg_open_file_save (cg_window_get_open_file (window), saved, TRUE);
  cg_driver_settle ();
  cg_driver_close ();

  window = cg_driver_open (g_file_peek_path (saved));
  g_assert_cmpuint (cg_session_get_annotations (cg_driver_get_session ())->notes->len, ==, 1);
  wait_until (cg_driver_find_label (window, "checksum grew by 3.2 pt.") != NULL);
  cg_driver_close ();
}

static void
test_next_run (void)
{
  CgWindow *window = cg_driver_open (cg_test_write ("run", RUN ("slow", "190")));

  cg_test_write ("run", RUN ("slow", "90"));
  cg_driver_click_label ("Compare New With Old");
  wait_until (cg_driver_find_label (window, "The total fell by 50.00%, from 200 to 100.") != NULL);
  cg_driver_close ();
}

static void
test_parts (void)
{
  CgWindow *window = cg_driver_open (cg_test_make_ranks ("2", "2"));

  cg_driver_act ("only-part(uint32 0)");
  cg_driver_act ("show-panel::parts");
  cg_driver_click_label ("Compare Against These Ranks");
  g_assert_nonnull (cg_driver_find_label (window, "Before: Rank 0 · After: Rank 1"));
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "work2"));
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "2.00×"));
  cg_driver_act ("all-calls");
  g_assert_true (cg_driver_row_has (CG_TYPE_CALL_LIST, 0, "6.00 ms"));
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-compare/two-files", test_two_files);
  g_test_add_func ("/window-compare/runs", test_runs);
  g_test_add_func ("/window-compare/next-run", test_next_run);
  g_test_add_func ("/window-compare/parts", test_parts);
  return g_test_run ();
}
