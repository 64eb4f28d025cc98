/* Opening, reloading and exporting in the real window. */

#include "app/cg-job.h"
#include "app/code/cg-source-view.h"
#include "app/panes/cg-function-list.h"
#include "support/cg-driver.h"

#include <glib/gstdio.h>

#define RUN(cost)                                                                                  \
  "events: Ir\nfn=main\n1 10\ncfn=work\ncalls=1 1\n2 " cost "\nfn=work\n1 " cost "\n"

static CgCost
get_total (void)
{
  const CgAnalysis *analysis = cg_session_get_analysis (cg_driver_get_session ());

  return analysis != NULL ? analysis->figures->total : 0;
}

static void
test_start_page (void)
{
  cg_driver_open (NULL);
  cg_driver_await_window ();
  cg_driver_press ("ctrl+o");
  cg_driver_choose (cg_test_write ("<i>first & only", RUN ("90")));
  wait_until (get_total () == 100);
  cg_driver_close ();

  cg_driver_open (NULL);
  cg_driver_click_label ("<i>first & only");
  wait_until (get_total () == 100);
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
  wait_until (get_total () == 200);
  cg_driver_settle ();
  g_assert_true (cg_driver_summary_has ("work"));
  g_assert_cmpuint (cg_session_get_annotations (cg_driver_get_session ())->notes->len, ==, 1);
  g_assert_null (cg_driver_find_label (NULL, "Reload"));
  cg_driver_close ();
}

static void
test_cancelled_comparison (void)
{
  GActionGroup *window = G_ACTION_GROUP (cg_driver_open (cg_test_write ("again", RUN ("90"))));

  cg_test_write ("again", RUN ("190"));
  g_action_group_activate_action (window, "compare-reloaded", NULL);
  cg_driver_act ("cancel");
  cg_driver_act ("reload");
  g_assert_cmpint (get_total (), ==, 200);
  g_assert_cmpint (cg_driver_get_state ()->compare.mode, ==, CG_COMPARE_NOTHING);

  cg_test_write ("again", RUN ("290"));
  cg_driver_act ("compare-reloaded");
  g_assert_cmpint (
      cg_session_get_analysis (cg_driver_get_session ())->figures->comparison->sides[0].total, ==,
      200);
  cg_driver_close ();
}

/* Starts as the program does, from a command line that names @argument. */
static void
open_argument (const char *argument)
{
  g_autoptr (CgApplication) application = cg_application_new ();
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  CgOpenFile *file;
  int status;

  g_variant_dict_insert (options, G_OPTION_REMAINING, "^aay", (const char *[]){ argument, NULL });
  g_signal_emit_by_name (application, "handle-local-options", options, &status);
  g_assert_cmpint (status, ==, 0);
  wait_until (cg_driver_find (NULL, CG_TYPE_WINDOW) != NULL && cg_jobs_are_idle ());
  file = cg_window_get_open_file (cg_driver_find (NULL, CG_TYPE_WINDOW));
  g_assert_cmpint (cg_session_get_analysis (cg_open_file_get_session (file))->figures->total, ==,
                   100);
  /* Another instance could not read this one's pipe, and nobody can read it twice. */
  g_assert_cmpint (cg_open_file_can_reload (file), ==, strchr (argument, ':') != NULL);
  g_assert_cmpint (
      !(g_application_get_flags (G_APPLICATION (application)) & G_APPLICATION_NON_UNIQUE), ==,
      cg_open_file_can_reload (file));
}

static void
test_argument (gconstpointer argument)
{
  g_autofree char *schemas =
      g_canonicalize_filename (g_test_get_filename (G_TEST_BUILT, "..", "data", NULL), NULL);
  int ends[2];

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }
  cg_test_write ("run-12:30:00.out", RUN ("90"));
  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  g_assert_no_errno (g_chdir (cg_test_scratch ("")));
  g_assert_no_errno (pipe (ends));
  g_assert_no_errno (write (ends[1], RUN ("90"), strlen (RUN ("90"))));
  close (ends[1]);
  g_assert_no_errno (dup2 (ends[0], g_str_equal (argument, "-") ? STDIN_FILENO : 63));
  open_argument (argument);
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

static void
test_layout_is_remembered (void)
{
  GtkWindow *window = GTK_WINDOW (cg_driver_open (cg_test_calc ()));

  gtk_window_set_default_size (window, 1300, 700);
  wait_until (gtk_widget_get_height (GTK_WIDGET (window)) <= 700);
  gtk_paned_set_position (cg_driver_find (window, GTK_TYPE_PANED), 450);
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_application (window)), "style",
                                  g_variant_new_string ("dark"));
  cg_driver_settle ();
  cg_driver_close ();

  window = GTK_WINDOW (cg_driver_open (cg_test_calc ()));
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, 700);
  g_assert_cmpint (gtk_paned_get_position (cg_driver_find (window, GTK_TYPE_PANED)), ==, 450);
  g_assert_true (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  cg_driver_await_window ();
  cg_driver_press ("ctrl+question");
  cg_driver_await_dialog (ADW_TYPE_WINDOW);
  g_assert_nonnull (cg_driver_find_label (NULL, "Keyboard Shortcuts"));
  cg_driver_press ("Escape");
  cg_driver_close ();
}

/* More rows than are sorted at once, and more text than is written at once. */
static void
test_large (void)
{
  g_autoptr (GString) profile = g_string_new ("events: Ir\nfl=long.c\n");
  g_autoptr (GString) source = g_string_new (NULL);
  g_autoptr (CgTarget) last = NULL;
  CgViewState *state;

  for (int i = 1; i <= 60000; i++)
    {
      g_string_append_printf (profile, "fn=f%05d\n%d %d\n", i, i, i);
      g_string_append_printf (source, "int f%05d;\n", i);
    }
  cg_test_write ("long.c", source->str);
  cg_driver_open (cg_test_write ("profile", profile->str));
  last = cg_test_target (cg_session_get_analysis (cg_driver_get_session ()), "f59999");
  state = cg_session_edit (cg_driver_get_session ());
  state->sort = CG_SORT_NAME;
  cg_view_state_go_to (state, last);
  cg_session_commit (cg_driver_get_session (), state);
  cg_driver_act ("page::source");
  g_assert_cmpuint (cg_session_get_analysis (cg_driver_get_session ())->ranking->rows.length, <,
                    1000);
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "f00001"));
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 59999, "f60000"));
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_FUNCTION_LIST, "f59999"));
  wait_until (gtk_text_buffer_get_line_count (
                  gtk_text_view_get_buffer (cg_driver_find (NULL, CG_TYPE_SOURCE_VIEW)))
              == 60000);
  g_assert_cmpuint (cg_source_view_get_line (cg_driver_find (NULL, CG_TYPE_SOURCE_VIEW)), ==,
                    59999);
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
  g_test_add_func ("/window-files/cancelled-comparison", test_cancelled_comparison);
  g_test_add_data_func ("/window-files/colons", "run-12:30:00.out", test_argument);
  g_test_add_data_func ("/window-files/standard-input", "-", test_argument);
  g_test_add_data_func ("/window-files/pipe", "/dev/fd/63", test_argument);
  g_test_add_func ("/window-files/export", test_export);
  g_test_add_func ("/window-files/large", test_large);
  g_test_add_func ("/window-files/layout-is-remembered", test_layout_is_remembered);
  return g_test_run ();
}
