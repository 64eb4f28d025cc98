/* Notes follow their functions into another run. */

#include "analysis/compare/cg-carry-over.h"
#include "support/cg-test.h"

#define NEW_RUN                                                                                    \
  "events: Ir\nob=/ci/9/app\nfl=/ci/9/src/main.c\nfn=main\n1 1\n"                                  \
  "fl=/ci/9/src/net/util.c\nfn=init\n1 1\nfl=/ci/9/src/disk/util.c\nfn=init\n1 1\n"

static void
add_note (CgAnnotations *annotations, const char *name, const char *file)
{
  g_autoptr (CgTarget) target = cg_target_new (
      &(CgTarget){ .kind = CG_TARGET_FUNCTION, .function = { name, file, "/home/a/app" } });

  g_ptr_array_add (annotations->notes, cg_note_new (target, file, CG_NOTE_PLAIN, NULL));
}

static const char *
get_file (const CgAnnotations *annotations, guint position)
{
  return ((const CgNote *) annotations->notes->pdata[position])->target->function.file;
}

static void
test_other_build_folder (void)
{
  g_autoptr (CgDocument) run = cg_test_load (cg_test_write ("run", NEW_RUN));
  g_autoptr (CgAnnotations) earlier = cg_annotations_new ();
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnnotations) once = NULL;
  g_autoptr (CgAnnotations) twice = NULL;
  CgCarryCounts counts;

  add_note (earlier, "main", "/home/a/src/main.c");
  add_note (earlier, "init", "C:\\a\\src\\disk\\util.c");
  add_note (earlier, "init", "/home/a/src/other/util.c");
  add_note (earlier, "gone", "/home/a/src/main.c");
  cg_view_state_go_to (state, ((const CgNote *) earlier->notes->pdata[0])->target);
  g_ptr_array_add (earlier->views, cg_saved_view_new ("Start", "", state, NULL));

  once = cg_carry_over (run->annotations, earlier, run->profile, &counts);
  g_assert_cmpuint (counts.n_notes, ==, 4);
  g_assert_cmpuint (counts.n_unmatched, ==, 2);
  g_assert_cmpstr (get_file (once, 0), ==, "/ci/9/src/main.c");
  g_assert_cmpstr (get_file (once, 1), ==, "/ci/9/src/disk/util.c");
  g_assert_cmpstr (get_file (once, 2), ==, "/home/a/src/other/util.c");
  g_assert_true (cg_target_is_in_profile (
      ((const CgSavedView *) once->views->pdata[0])->state->centre, run->profile));

  twice = cg_carry_over (once, earlier, run->profile, &counts);
  g_assert_cmpuint (twice->notes->len + twice->views->len, ==, 5);
}

static void
test_command_line (void)
{
  g_autoptr (CgDocument) old = cg_test_load (cg_test_write ("old", "events: Ir\nfn=a\n1 1\n"));
  g_autofree char *report = NULL;

  add_note (old->annotations, "main", "/home/a/src/main.c");
  add_note (old->annotations, "gone", "/home/a/src/main.c");
  g_free (run_cli (0, "convert", cg_test_write ("run", NEW_RUN), "--notes-from",
                   cg_test_save ("old.callgaze", old), "-o", cg_test_scratch ("new.callgaze")));
  report = run_cli (0, "report", "--json", cg_test_scratch ("new.callgaze"));
  assert_contains (report, "\"matched\":true");
  assert_contains (report, "\"matched\":false");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/carry-over/other-build-folder", test_other_build_folder);
  g_test_add_func ("/carry-over/command-line", test_command_line);
  return g_test_run ();
}
