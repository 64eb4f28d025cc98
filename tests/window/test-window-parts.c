/* Counters, ranks and derived events in the real window. */

#include "app/cg-application.h"
#include "app/notes/cg-editor.h"
#include "app/panes/cg-function-list.h"
#include "app/panes/cg-part-chart.h"
#include "app/panes/cg-run-panel.h"
#include "formats/document/cg-kept-events.h"
#include "support/cg-driver.h"

static CgProfile *
get_profile (void)
{
  return cg_session_get_analysis (cg_driver_get_session ())->profile;
}

static void
test_counters (void)
{
  CgWindow *window = cg_driver_open (cg_test_source ("tests/data/perfsuite/multi-count.xml"));
  g_autofree char *copied = NULL;

  g_assert_nonnull (cg_driver_find_label (window, "Instructions per cycle"));
  g_assert_nonnull (cg_driver_find_label (window, "1.06"));
  g_assert_nonnull (cg_driver_find_label (window, "example-host"));
  cg_driver_click (cg_driver_find_label (cg_driver_find (window, CG_TYPE_RUN_PANEL), "Copy All"),
                   (CgPoint){ 4, 4 }, 1);
  copied = cg_driver_dup_clipboard ();
  assert_contains (copied, "Host: example-host\n");
  cg_driver_act ("only-part(uint32 1)");
  g_assert_nonnull (cg_driver_find_label (window, "0.500"));
  cg_driver_close ();
}

static void
test_reports_together (void)
{
  CgWindow *window = cg_driver_open (NULL);
  g_autoptr (GFile) counts =
      g_file_new_for_path (cg_test_source ("tests/data/perfsuite/multi-count.xml"));
  g_autoptr (GFile) resources =
      g_file_new_for_path (cg_test_source ("tests/data/perfsuite/resource.xml"));

  g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))),
                      (GFile *[]){ counts, resources }, 2, "");
  wait_until (cg_session_get_analysis (cg_driver_get_session ()) != NULL);
  g_assert_cmpuint (cg_profile_count_parts (get_profile ()), ==, 3);
  cg_driver_close ();
}

static void
test_locate_binary (void)
{
  cg_driver_open (cg_test_make_raw_report ());
  cg_driver_click_label ("Locate Binary…");
  cg_driver_choose (cg_test_scratch ("elsewhere/spin"));
  wait_until (cg_driver_find_label (NULL, "hot") != NULL);
  g_assert_null (cg_driver_find_label (NULL, "Locate Binary…"));
  cg_driver_close ();
}

static void
test_many_ranks (void)
{
  CgWindow *window = cg_driver_open (cg_test_make_ranks ("10000", "1"));
  GtkWidget *chart;

  cg_driver_act ("show-panel::parts");
  g_assert_nonnull (cg_driver_find_label (window, "100.0%"));
  chart = cg_driver_find (window, CG_TYPE_PART_CHART);
  cg_driver_click (chart, (CgPoint){ gtk_widget_get_width (chart) - 1, 40 }, 1);
  g_assert_true (cg_driver_summary_has ("100.0% · 10.0 s"));
  g_assert_true (
      cg_figures_has_part (cg_session_get_analysis (cg_driver_get_session ())->figures, 9999));

  gtk_editable_set_text (
      cg_driver_find (gtk_widget_get_ancestor (chart, CG_TYPE_PANE), GTK_TYPE_SEARCH_ENTRY),
      "rank 999");
  cg_driver_click_label ("Only These");
  g_assert_nonnull (cg_driver_find_label (window, "11 of 10000 ranks"));
  cg_driver_click_label ("None");
  g_assert_nonnull (cg_driver_find_label (window, "0 of 10000 ranks"));
  cg_driver_close ();
}

static void
test_groups (void)
{
  CgWindow *window =
      cg_driver_open (cg_test_write ("run", "pid: 7\nthread: 10\nevents: Ir\nfn=main\n1 100\n"
                                            "pid: 8\nthread: 1\nevents: Ir\nfn=main\n1 20\n"
                                            "pid: 7\nthread: 2\nevents: Ir\nfn=main\n1 300\n"));

  cg_driver_act ("show-panel::parts");
  g_assert_nonnull (cg_driver_find_label (window, "Instructions in each thread"));
  g_assert_nonnull (cg_driver_find_label (window, "400"));
  cg_driver_click_label ("Process 8");
  g_assert_nonnull (cg_driver_find_label (window, "2 of 3 threads"));
  /* Of 100 and 300 */
  g_assert_nonnull (cg_driver_find_label (window, "50.0%"));
  cg_driver_click_label ("Process 7");
  g_assert_nonnull (cg_driver_find_label (window, "0 of 3 threads"));
  cg_driver_close ();
}

static void
test_derived_event (void)
{
  const char *path = cg_test_write ("run", "events: A B\nfn=main\n1 10 4\n");
  g_autoptr (GPtrArray) kept = NULL;

  cg_driver_open (path);
  cg_driver_act ("define-event('')");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_type ("ratio\tA / C");
  g_assert_nonnull (cg_driver_find_label (NULL, "The profile has no event “C”"));
  cg_driver_press ("BackSpace");
  cg_driver_type ("B");
  g_assert_nonnull (cg_driver_find_label (NULL, "Whole profile: 2.50\nmain: 2.50"));
  cg_driver_click_label ("Keep for all profiles");
  cg_driver_click_label ("Done");
  cg_driver_await_window ();
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "2.50"));
  cg_driver_act ("undo");
  g_assert_cmpuint (cg_profile_find_event (get_profile (), "ratio"), ==, CG_NONE);
  cg_driver_close ();

  cg_driver_open (path);
  g_assert_cmpuint (cg_profile_find_event (get_profile (), "ratio"), !=, CG_NONE);
  cg_driver_act ("define-event::ratio");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_click_label ("Delete");
  kept = cg_kept_events_read (NULL);
  g_assert_cmpuint (kept->len, ==, 0);
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-parts/counters", test_counters);
  g_test_add_func ("/window-parts/reports-together", test_reports_together);
  g_test_add_func ("/window-parts/locate-binary", test_locate_binary);
  g_test_add_func ("/window-parts/many-ranks", test_many_ranks);
  g_test_add_func ("/window-parts/groups", test_groups);
  g_test_add_func ("/window-parts/derived-event", test_derived_event);
  return g_test_run ();
}
