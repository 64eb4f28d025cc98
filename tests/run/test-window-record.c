/* Recording from the real window: a Python program, which needs no permission from the kernel. */

#include "app/panes/cg-function-list.h"
#include "app/record/cg-record-dialog.h"
#include "app/record/cg-recordings.h"
#include "support/cg-driver.h"
#include "support/cg-recording.h"

#include <signal.h>

#define PROGRAM(steps)                                                                             \
  "def grind():\n  for i in range(" steps "): pass\n"                                              \
  "grind()\nopen('ran', 'w')\n"
#define ENDLESS                                                                                    \
  "import os\ndef spin():\n  while True: pass\n"                                                   \
  "open('new', 'w').write(str(os.getpid()))\nos.rename('new', 'pid')\nspin()\n"

static gboolean
exists (const char *name)
{
  return g_file_test (cg_test_scratch (name), G_FILE_TEST_EXISTS);
}

static const CgAnalysis *
get_analysis (void)
{
  return cg_session_get_analysis (cg_driver_get_session ());
}

static void
record (const char *program)
{
  GtkWidget *folder;

  cg_test_write ("job.py", program);
  cg_driver_click_label ("Record…");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  folder = gtk_widget_get_ancestor (cg_driver_find_label (NULL, "Folder"), ADW_TYPE_ENTRY_ROW);
  gtk_editable_set_text (GTK_EDITABLE (folder), cg_test_scratch (""));
  cg_driver_type ("python3 job.py");
  wait_until (cg_driver_find_label (NULL, "Command Line for cProfile") != NULL);
  cg_driver_press ("Return");
}

static void
await_comparison (void)
{
  wait_until (cg_driver_get_state ()->compare.base != NULL);
  cg_driver_settle ();
}

static void
test_again (void)
{
  g_autoptr (CgDocument) first = NULL;
  g_autoptr (CgTarget) grind = NULL;
  g_autoptr (CgAnalysis) after = NULL;
  CgWindow *window = cg_driver_start (NULL);
  const CgNote *note;
  CgCost before;

  record (PROGRAM ("5000000"));
  wait_until (get_analysis () != NULL);
  cg_driver_await_window ();
  cg_driver_settle ();
  grind = cg_test_target (get_analysis (), "grind");
  before = get_analysis ()->figures->self[cg_test_find (get_analysis (), "grind")];
  first = cg_session_dup_document (cg_driver_get_session ());
  g_assert_cmpuint (cg_analysis_resolve (get_analysis (), cg_driver_get_state ()->selected), ==,
                    cg_test_find (get_analysis (), "grind"));
  cg_session_select (cg_driver_get_session (), grind);
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_OVERVIEW);
  cg_driver_act ("page::flame");
  cg_driver_act ("show-list");
  cg_driver_write_note ("Needless loop");

  cg_test_write ("job.py", "\n\n" PROGRAM ("5"));
  cg_driver_press ("F5");
  await_comparison ();
  g_assert_true (cg_driver_get_state ()->compare.base->profile == first->profile);
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_FLAME);
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "grind"));
  after = cg_test_analyse (
      g_file_peek_path (cg_open_file_get_file (cg_window_get_open_file (window))), NULL);
  g_assert_cmpint (after->figures->self[cg_test_find (after, "grind")], <, before / 2);
  g_assert_cmpuint (cg_session_get_annotations (cg_driver_get_session ())->notes->len, ==, 1);
  note = cg_session_get_annotations (cg_driver_get_session ())->notes->pdata[0];
  g_assert_cmpstr (note->text, ==, "Needless loop");
  g_assert_true (cg_target_equal (note->target, grind));
  g_assert_nonnull (cg_driver_find_label (window, "Needless loop"));
  g_assert_null (cg_driver_find_label (window, "No match in this profile"));
  g_assert_true (cg_open_file_is_modified (cg_window_get_open_file (window)));
  cg_driver_await_window ();
  cg_driver_act ("save");
  cg_driver_close ();
}

static void
test_approval (void)
{
  cg_test_write ("job.py", PROGRAM ("5000"));
  g_free (
      cg_test_shell ("'%s' record -o handed.callgaze job.py 2>&1 && rm ran", cg_test_get_cli ()));
  cg_driver_start (cg_test_scratch ("handed.callgaze"));
  cg_driver_press ("F5");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  wait_until (cg_driver_find_label (NULL, "Command Line for cProfile") != NULL);
  cg_driver_press ("Return");
  wait_until (cg_driver_find (NULL, CG_TYPE_RECORD_DIALOG) == NULL);
  cg_driver_await_window ();
  g_assert_false (exists ("ran"));

  cg_driver_press ("F5");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  wait_until (cg_driver_find_label (NULL, "Command Line for cProfile") != NULL);
  cg_driver_click_label ("Record");
  await_comparison ();
  g_assert_true (exists ("ran"));
  cg_driver_close ();
}

static int
await_program (void)
{
  g_autofree char *text = NULL;

  wait_until (exists ("pid"));
  text = cg_test_read (cg_test_scratch ("pid"));
  g_assert_cmpint (remove (cg_test_scratch ("pid")), ==, 0);
  return (int) g_ascii_strtoll (text, NULL, 10);
}

static void
test_stop_and_cancel (void)
{
  int pid;

  cg_driver_start (NULL);
  record (ENDLESS);
  await_program ();
  cg_driver_click_label ("Stop");
  wait_until (get_analysis () != NULL);
  g_assert_cmpuint (cg_test_find (get_analysis (), "spin"), !=, CG_NONE);

  cg_driver_await_window ();
  cg_driver_press ("F5");
  pid = await_program ();
  cg_driver_click_label ("Cancel");
  wait_until (kill (pid, 0) != 0);
  g_assert_null (cg_driver_get_state ()->compare.base);

  cg_driver_await_window ();
  cg_driver_press ("F5");
  pid = await_program ();
  cg_driver_close ();
  wait_until (kill (pid, 0) != 0);
}

static void
test_failure (void)
{
  g_autofree char *output = NULL;

  cg_driver_start (NULL);
  record ("print('\\x1b[31m<b>é')\n1 / 0\n");
  wait_until (cg_driver_find_label (NULL, "The program ended with status 1.") != NULL);
  g_object_get (gtk_text_view_get_buffer (cg_driver_find (NULL, GTK_TYPE_TEXT_VIEW)), "text",
                &output, NULL);
  assert_contains (output, "ZeroDivisionError");
  assert_contains (output, "<b>é");
  g_assert_null (strchr (output, '\033'));
  cg_driver_click_label ("Show Profile");
  wait_until (get_analysis () != NULL);

  cg_driver_await_window ();
  cg_driver_act ("record");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  cg_driver_type ("./absent");
  wait_until (cg_driver_find_label (NULL, "The program “./absent” was not found.") != NULL);
  gtk_menu_button_popup (
      cg_driver_find (cg_driver_find (NULL, CG_TYPE_RECORD_DIALOG), GTK_TYPE_MENU_BUTTON));
  cg_driver_click_label ("python3 job.py");
  wait_until (cg_driver_find_label (NULL, "Command Line for cProfile") != NULL);
  cg_driver_close ();
}

static void
test_attach (void)
{
  g_autoptr (GSubprocess) program = NULL;
  g_autofree char *process = NULL;

  if (!cg_test_can_record ("-e cpu-clock --no-bpf-event"))
    return;
  /* It ends by itself once perf has filled a megabyte, and so ends the recording. */
  program = g_subprocess_new (0, NULL, "python3", "-c",
                              "import glob, os, sys\n"
                              "while not any(os.path.getsize(path) > 1e6 for path in\n"
                              "  glob.glob(sys.argv[1] + '/callgaze-*/out/perf.data')): pass\n",
                              g_get_tmp_dir (), NULL);
  process = g_strconcat ("Process ", g_subprocess_get_identifier (program), NULL);
  cg_driver_start (NULL);
  cg_driver_click_label ("Record…");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  cg_driver_click_label ("Attach");
  wait_until (cg_driver_find (cg_driver_find (NULL, CG_TYPE_RECORD_DIALOG), GTK_TYPE_SEARCH_ENTRY));
  gtk_editable_set_text (
      cg_driver_find (cg_driver_find (NULL, CG_TYPE_RECORD_DIALOG), GTK_TYPE_SEARCH_ENTRY),
      process);
  cg_driver_click_label (process);
  wait_until (cg_driver_find_label (NULL, "Command Line for perf") != NULL);
  cg_driver_click_label ("Record");
  wait_until (get_analysis () != NULL);
  g_assert_cmpint (get_analysis ()->figures->total, >, 0);

  g_assert_true (g_subprocess_wait_check (program, NULL, NULL));
  cg_driver_await_window ();
  cg_driver_press ("F5");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  cg_driver_settle ();
  g_assert_false (gtk_widget_is_sensitive (cg_driver_find_label (NULL, "Record")));
  cg_driver_close ();
}

/* Only the oldest go, and never one that its user has named or written in. */
static void
test_pruning (void)
{
  g_autoptr (CgDocument) plain = cg_test_load (cg_test_write ("stacks", "main;a 1\n"));
  g_autoptr (CgRecipe) recipe = cg_recipe_new ((const char *[]){ "true", NULL }, "/", NULL, NULL);
  g_autoptr (GFile) next = NULL;
  g_autofree char *left = NULL;

  cg_test_save ("plain", plain);
  cg_driver_open (cg_test_scratch ("stacks"));
  cg_driver_write_note ("Keep this");
  g_clear_pointer (&plain, cg_document_unref);
  plain = cg_session_dup_document (cg_driver_get_session ());
  cg_test_save ("noted", plain);
  cg_driver_close ();

  g_free (cg_test_shell (
      "folder='%s/callgaze/recordings'; rm -rf \"$folder\"; mkdir -p \"$folder\"; "
      "put () { cp $1 \"$folder/$2.callgaze\"; touch -d @$3 \"$folder/$2.callgaze\"; }; "
      "for n in $(seq 10 49); do put plain a-20200101-0000$n $n; done; "
      "put noted noted-20200101-000000 1; put plain named 2; put stacks broken-20200101-000000 3",
      g_get_user_data_dir ()));
  next = cg_recordings_make_file (recipe, NULL);
  g_assert_nonnull (next);
  left = cg_test_shell ("ls '%s/callgaze/recordings'", g_get_user_data_dir ());
  g_assert_true (g_str_has_prefix (left, "a-20200101-000021.callgaze\n"));
  assert_contains (left,
                   "000049.callgaze\nbroken-20200101-000000.callgaze\nnamed.callgaze\nnoted-");
}

static void
test_refused_perf (void)
{
  if (!cg_test_has_program ("perf") || !cg_test_has_program ("valgrind"))
    return;
  cg_test_refuse_perf ();
  cg_driver_start (NULL);
  cg_driver_click_label ("Record…");
  cg_driver_await_dialog (CG_TYPE_RECORD_DIALOG);
  cg_driver_type ("true");
  cg_driver_click_label ("Use Callgrind");
  wait_until (cg_driver_find_label (NULL, "Command Line for Callgrind") != NULL);
  cg_driver_click_label ("Record");
  wait_until (get_analysis () != NULL);
  g_assert_cmpstr (cg_event_type_get_name (cg_figures_get_event_type (get_analysis ()->figures)),
                   ==, "Ir");
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  g_autofree char *private = g_build_filename ("/tmp", "callgaze-record-XXXXXX", NULL);
  int status;

  /* So that a test sees no recording but its own. */
  g_setenv ("TMPDIR", g_mkdtemp (private), TRUE);
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-record/again", test_again);
  g_test_add_func ("/window-record/approval", test_approval);
  g_test_add_func ("/window-record/stop-and-cancel", test_stop_and_cancel);
  g_test_add_func ("/window-record/failure", test_failure);
  g_test_add_func ("/window-record/attach", test_attach);
  g_test_add_func ("/window-record/pruning", test_pruning);
  /* Last, as the refusal cannot be lifted. */
  g_test_add_func ("/window-record/refused-perf", test_refused_perf);
  status = g_test_run ();
  (void) remove (private);
  return status;
}
