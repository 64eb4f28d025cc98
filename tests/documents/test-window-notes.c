/* Notes, views and saving in the real window. A step in a subprocess is one start of the program.
 */

#include "app/files/cg-edit-keeper.h"
#include "app/notes/cg-editor.h"
#include "app/panes/cg-function-list.h"
#include "support/cg-driver.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define NOTE "Use a <b>hash</b> table"

static guint
count_notes (void)
{
  return cg_session_get_annotations (cg_driver_get_session ())->notes->len;
}

static gboolean
is_modified (void)
{
  return g_str_has_prefix (gtk_window_get_title (cg_driver_find (NULL, CG_TYPE_WINDOW)), "•");
}

static void
go_to (const char *name)
{
  g_autoptr (CgTarget) target =
      cg_test_target (cg_session_get_analysis (cg_driver_get_session ()), name);

  cg_session_go_to (cg_driver_get_session (), target);
  cg_driver_settle ();
}

static void
save_view (const char *name)
{
  cg_driver_press ("ctrl+d");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_type (name);
  cg_driver_press ("Return");
  cg_driver_await_window ();
}

static const char *
make_document (const char *name)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_calc ());

  return cg_test_save (name, document);
}

static guint
count_saved_notes (const char *path)
{
  g_autoptr (CgDocument) document = cg_test_load (path);

  return document->annotations->notes->len;
}

static void
run_step (const char *path)
{
  g_test_trap_subprocess (path, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
}

static void
write_finding (void)
{
  cg_driver_open (cg_test_calc ());
  go_to ("lookup");
  cg_driver_write_note (NOTE);
  g_assert_true (is_modified ());
  cg_driver_act ("event::Bc");
  cg_driver_act ("zoom-in");
  save_view ("Branches");
  go_to ("main");
  cg_driver_act ("event::Ir");
  cg_driver_act ("page::map");
  cg_driver_press ("ctrl+s");
  cg_driver_choose (cg_test_scratch ("finding"));
  wait_until (!is_modified ());
}

static void
read_finding (void)
{
  cg_driver_open (cg_test_scratch ("finding.callgaze"));
  g_assert_false (is_modified ());
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_MAP);
  g_assert_true (cg_driver_summary_has ("main"));

  cg_driver_click_label ("Branches");
  wait_until (cg_driver_summary_has ("lookup"));
  g_assert_nonnull (cg_driver_find_label (NULL, "Conditional branches"));
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_GRAPH);
  g_assert_cmpfloat (cg_driver_get_state ()->viewport.zoom, >, 1);

  go_to ("main");
  cg_driver_click_label ("Notes");
  cg_driver_click_label (NOTE);
  wait_until (cg_driver_summary_has ("lookup"));
}

static void
test_restart (void)
{
  run_step ("/subprocess/write-finding");
  g_test_trap_assert_passed ();
  run_step ("/subprocess/read-finding");
  g_test_trap_assert_passed ();
}

static gboolean
has_recovery_record (void)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "callgaze", "unsaved", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_suffix (name, ".json"))
      return TRUE;
  return FALSE;
}

static void
type_draft (void)
{
  cg_driver_await_window ();
  cg_driver_press ("ctrl+n");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_type (NOTE);
}

static void
crash (void)
{
  cg_driver_open (cg_test_calc ());
  type_draft ();
  cg_edit_keepers_flush ();
  (void) raise (SIGKILL);
}

static void
recover (void)
{
  cg_driver_open (NULL);
  cg_driver_click_label ("Recover");
  wait_until (cg_driver_find_label (NULL, NOTE) != NULL);
  g_assert_true (is_modified ());
  cg_driver_await_window ();
  cg_driver_press ("ctrl+w");
  cg_driver_click_label ("Discard");
  wait_until (cg_driver_find (NULL, CG_TYPE_WINDOW) == NULL && !has_recovery_record ());
}

static void
test_crash (void)
{
  run_step ("/subprocess/crash");
  g_test_trap_assert_failed ();
  run_step ("/subprocess/recover");
  g_test_trap_assert_passed ();
}

static const char *
get_view_name (guint position)
{
  return ((const CgSavedView *) cg_session_get_annotations (cg_driver_get_session ())
              ->views->pdata[position])
      ->name;
}

static void
test_tour_and_undo (void)
{
  cg_driver_open (cg_test_calc ());
  cg_driver_await_window ();
  save_view ("One");
  go_to ("lookup");
  save_view ("Two");
  cg_driver_act ("move-view((uint32 1, uint32 0))");
  g_assert_cmpstr (get_view_name (0), ==, "Two");
  cg_driver_press ("alt+Next");
  cg_driver_press ("alt+Next");
  wait_until (cg_driver_find_label (NULL, "2 of 2") != NULL && cg_driver_summary_has ("main"));
  cg_driver_act ("update-view(uint32 0)");
  cg_driver_act ("delete-view(uint32 0)");
  g_assert_cmpstr (get_view_name (0), ==, "One");
  for (int i = 0; i < 5; i++)
    {
      g_assert_true (is_modified ());
      cg_driver_press ("ctrl+z");
    }
  wait_until (!is_modified ());
  cg_driver_press ("ctrl+shift+z");
  wait_until (is_modified ());
  g_assert_cmpstr (get_view_name (0), ==, "One");
  cg_driver_close ();
}

static void
test_save_on_close (void)
{
  const char *path = make_document ("closing.callgaze");

  cg_driver_open (path);
  cg_driver_write_note (NOTE);
  cg_driver_press ("ctrl+w");
  cg_driver_click_label ("Cancel");
  cg_driver_await_window ();
  cg_driver_press ("ctrl+w");
  cg_driver_click_label ("Save");
  wait_until (cg_driver_find (NULL, CG_TYPE_WINDOW) == NULL);
  g_assert_cmpuint (count_saved_notes (path), ==, 1);
}

static void
test_draft (void)
{
  const char *path = make_document ("draft.callgaze");
  CgWindow *window = cg_driver_open (path);

  type_draft ();
  cg_driver_press ("Escape");
  wait_until (!is_modified ());
  g_assert_cmpuint (count_notes (), ==, 0);
  cg_driver_click_label ("Undo");
  wait_until (count_notes () == 1);
  cg_driver_act ("undo");
  g_assert_false (is_modified ());

  type_draft ();
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_application (GTK_WINDOW (window))),
                                  "quit", NULL);
  cg_driver_click_label ("Save");
  wait_until (cg_driver_find (NULL, CG_TYPE_WINDOW) == NULL);
  g_assert_cmpuint (count_saved_notes (path), ==, 1);
}

static void
test_deleted (void)
{
  const char *path = make_document ("deleted.callgaze");
  GtkWindow *window = GTK_WINDOW (cg_driver_open (path));

  cg_driver_write_note (NOTE);
  cg_driver_act ("save");
  g_unlink (path);
  gtk_window_close (window);
  cg_driver_click_label ("Save");
  wait_until (cg_driver_find (NULL, CG_TYPE_WINDOW) == NULL);
  g_assert_cmpuint (count_saved_notes (path), ==, 1);
}

static void
test_unprotected (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "callgaze", "unsaved", NULL);

  cg_edit_keepers_flush ();
  g_mkdir_with_parents (folder, 0700);
  g_assert_no_errno (g_rmdir (folder));
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  cg_driver_open (cg_test_calc ());
  type_draft ();
  cg_driver_press ("ctrl+Return");
  wait_until (cg_driver_find_label (NULL, "Could Not Keep a Recovery Copy") != NULL);
  cg_driver_click_label ("Close");
  g_assert_cmpstr (
      ((const CgNote *) cg_session_get_annotations (cg_driver_get_session ())->notes->pdata[0])
          ->text,
      ==, NOTE);
  cg_driver_close ();
  g_unlink (folder);
}

static void
test_range_note (void)
{
  const CgRange range = { 1000000, 3000000 };
  CgViewState *state;

  cg_driver_open (cg_test_sample ("recorded-node20-negative-deltas.cpuprofile"));
  state = cg_session_edit (cg_driver_get_session ());
  state->range = range;
  cg_session_commit (cg_driver_get_session (), state);
  cg_driver_act ("note-range");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_type ("Spike");
  cg_driver_press ("ctrl+Return");
  cg_driver_act ("back");
  g_assert_true (cg_range_is_whole (cg_driver_get_state ()->range));
  cg_driver_act ("show-panel::notes");
  cg_driver_click_label ("Spike");
  wait_until (cg_range_equal (cg_driver_get_state ()->range, range));
  cg_driver_close ();
}

static void
test_changed_on_disk (void)
{
  const char *path = make_document ("shared.callgaze");
  g_autofree char *theirs = NULL;

  cg_driver_open (path);
  cg_driver_write_note (NOTE);
  cg_test_write ("shared.callgaze", "theirs");
  cg_driver_act ("save");
  theirs = cg_test_read (path);
  g_assert_cmpstr (theirs, ==, "theirs");
  cg_driver_click_label ("Replace");
  wait_until (!is_modified ());
  g_assert_cmpuint (count_saved_notes (path), ==, 1);
  cg_driver_close ();
}

static void
test_failed_save (void)
{
  const char *path = make_document ("tight.callgaze");
  struct rlimit usual;

  cg_driver_open (path);
  cg_driver_write_note (NOTE);
  (void) signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 20000, usual.rlim_max });
  g_action_group_activate_action (cg_driver_find (NULL, CG_TYPE_WINDOW), "save", NULL);
  wait_until (cg_driver_find_label (NULL, "Could Not Save “tight.callgaze”") != NULL);
  setrlimit (RLIMIT_FSIZE, &usual);
  cg_driver_click_label ("Cancel");
  g_assert_true (is_modified ());
  g_assert_cmpuint (count_notes (), ==, 1);
  g_assert_cmpuint (count_saved_notes (path), ==, 0);
  cg_driver_close ();
}

static void
test_original_is_kept (void)
{
  const char *path = cg_test_write ("misnamed.callgaze", "events: Ir\nfn=a\n1 1\n");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *kept = NULL;

  cg_open_file_save (cg_window_get_open_file (cg_driver_open (path)), file, TRUE);
  cg_driver_click_label ("Cancel");
  kept = cg_test_read (path);
  g_assert_cmpstr (kept, ==, "events: Ir\nfn=a\n1 1\n");
  cg_driver_close ();
}

static void
test_carry_over (void)
{
  cg_driver_open (cg_test_sample ("cycle-two-entries.callgrind"));
  cg_driver_act ("carry-over");
  cg_driver_choose (cg_test_source ("tests/data/documents/1.0.callgaze"));
  wait_until (cg_driver_find_label (NULL, "No match in this profile") != NULL);
  g_assert_cmpuint (count_notes (), ==, 5);
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/subprocess/write-finding", write_finding);
  g_test_add_func ("/subprocess/read-finding", read_finding);
  g_test_add_func ("/subprocess/crash", crash);
  g_test_add_func ("/subprocess/recover", recover);
  g_test_add_func ("/window-notes/restart", test_restart);
  g_test_add_func ("/window-notes/crash", test_crash);
  g_test_add_func ("/window-notes/tour-and-undo", test_tour_and_undo);
  g_test_add_func ("/window-notes/save-on-close", test_save_on_close);
  g_test_add_func ("/window-notes/draft", test_draft);
  g_test_add_func ("/window-notes/deleted", test_deleted);
  g_test_add_func ("/window-notes/unprotected", test_unprotected);
  g_test_add_func ("/window-notes/range-note", test_range_note);
  g_test_add_func ("/window-notes/changed-on-disk", test_changed_on_disk);
  g_test_add_func ("/window-notes/failed-save", test_failed_save);
  g_test_add_func ("/window-notes/original-is-kept", test_original_is_kept);
  g_test_add_func ("/window-notes/carry-over", test_carry_over);
  return g_test_run ();
}
