/* Opening, reloading and exporting in the real window. */

#include "support/cg-driver.h"

#include <glib/gstdio.h>

#define RUN(cost)                                                                                  \
  "events: Ir\nfn=main\n1 10\ncfn=work\ncalls=1 1\n2 " cost "\nfn=work\n1 " cost "\n"

static void
test_start_page (void)
{
  cg_driver_open (NULL);
  cg_driver_await_window ();
  cg_driver_press ("ctrl+o");
  cg_driver_choose (cg_test_write ("<i>first & only", RUN ("90")));
  wait_until (cg_driver_find_label (NULL, "100.0% · 100") != NULL);
  cg_driver_close ();

  cg_driver_open (NULL);
  cg_driver_click_label ("<i>first & only");
  wait_until (cg_driver_find_label (NULL, "100.0% · 100") != NULL);
  cg_driver_close ();
}

static void
test_error_and_warning (void)
{
  CgWindow *window = cg_driver_open (cg_test_write ("letter", "Dear colleague"));

  g_assert_nonnull (
      cg_driver_find_label (window, "The file is not a profile in any format that Callgaze reads"));
  g_assert_true (cg_driver_open (cg_test_sample ("call-without-callee.callgrind")) == window);
  g_assert_nonnull (cg_driver_find_label (window, "1 Warning"));
  cg_driver_close ();
}

static void
test_cancel (void)
{
  CgWindow *window = cg_driver_open (NULL);
  g_autoptr (GFile) file = g_file_new_for_path (cg_test_calc ());

  cg_open_file_load (cg_window_get_open_file (window), &file, 1);
  g_assert_nonnull (cg_driver_find (window, GTK_TYPE_PROGRESS_BAR));
  cg_driver_act ("cancel");
  g_assert_cmpint (cg_open_file_get_status (cg_window_get_open_file (window)), ==, CG_FILE_NONE);
  cg_driver_close ();
}

static void
test_reload (void)
{
  g_autoptr (CgTarget) work = NULL;

  cg_driver_open (cg_test_write ("rerun", RUN ("90")));
  work = cg_test_target (cg_session_get_analysis (cg_driver_get_session ()), "work");
  cg_session_go_to (cg_driver_get_session (), work);
  cg_driver_write_note ("Slow");
  cg_test_write ("rerun", RUN ("190"));
  cg_driver_click_label ("Reload");
  wait_until (cg_driver_find_label (NULL, "95.0% · 190") != NULL);
  g_assert_true (cg_driver_summary_has ("work"));
  g_assert_cmpuint (cg_session_get_annotations (cg_driver_get_session ())->notes->len, ==, 1);
  g_assert_null (cg_driver_find_label (NULL, "Reload"));
  cg_driver_close ();
}

static void
test_export (void)
{
  g_autofree char *picture = NULL;

  cg_driver_open (cg_test_calc ());
  cg_driver_act ("export");
  cg_driver_choose (cg_test_scratch ("graph.svg"));
  wait_until (cg_driver_find_label (NULL, "Exported “graph.svg”") != NULL);
  picture = cg_test_read (cg_test_scratch ("graph.svg"));
  assert_contains (picture, "<svg");
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-files/start-page", test_start_page);
  g_test_add_func ("/window-files/error-and-warning", test_error_and_warning);
  g_test_add_func ("/window-files/cancel", test_cancel);
  g_test_add_func ("/window-files/reload", test_reload);
  g_test_add_func ("/window-files/export", test_export);
  return g_test_run ();
}
