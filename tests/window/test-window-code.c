/* The Source and Code pages in the real window. */

#include "app/code/cg-code-page.h"
#include "app/code/cg-line-list.h"
#include "app/code/cg-source-view.h"
#include "support/cg-driver.h"

#define RUN                                                                                        \
  "positions: instr line\nevents: Ir\nfl=/build/app/main.c\nfn=main\n16 1 "                        \
  "10\ncfl=/build/lib/work.c\ncfn=work\ncalls=1 32 1\n20 2 90\nfl=/build/lib/work.c\nfn=work\n32 " \
  "1 20\n36 3 70\n"

static CgSourceView *
get_view (void)
{
  return cg_driver_find (NULL, CG_TYPE_SOURCE_VIEW);
}

static gboolean
shows_text (const char *part)
{
  g_autofree char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (get_view ())), "text", &text, NULL);
  return strstr (text, part) != NULL;
}

static void
test_moved_tree (void)
{
  graphene_point_t call;

  g_mkdir_with_parents (cg_test_scratch ("moved/app"), 0700);
  g_mkdir_with_parents (cg_test_scratch ("moved/lib"), 0700);
  cg_test_write ("moved/app/main.c", "int main () {\n  work ();\n}\n");
  cg_test_write ("moved/lib/work.c", "void work () {\n\n  spin ();\n}\n");
  cg_driver_open (cg_test_write ("run", RUN));
  cg_driver_click_label ("Source");
  g_assert_nonnull (cg_driver_find_label (NULL, "/build/app/main.c was not found."));
  g_assert_cmpuint (cg_source_view_get_line (get_view ()), ==, 2);
  cg_driver_click_label ("Locate…");
  cg_driver_choose (cg_test_scratch ("moved/app/main.c"));
  wait_until (shows_text ("work ();"));
  cg_driver_await_window ();

  call = cg_source_view_locate (get_view (), 2, 1);
  cg_driver_click (get_view (), (CgPoint){ call.x, call.y }, 1);
  g_assert_true (cg_driver_summary_has ("work"));
  g_assert_true (shows_text ("spin ();"));
  g_assert_cmpuint (cg_source_view_get_line (get_view ()), ==, 3);
  gtk_widget_grab_focus (GTK_WIDGET (get_view ()));
  cg_driver_press ("F8");
  g_assert_cmpuint (cg_source_view_get_line (get_view ()), ==, 1);
  cg_driver_press ("ctrl+f");
  cg_driver_type ("spin");
  g_assert_cmpuint (cg_source_view_get_line (get_view ()), ==, 3);
  cg_driver_write_note ("Here");
  g_assert_cmpuint (
      ((CgNote *) cg_session_get_annotations (cg_driver_get_session ())->notes->pdata[0])
          ->target->line,
      ==, 3);
  cg_driver_act ("back");
  g_assert_true (cg_driver_summary_has ("main"));
  cg_driver_close ();
}

static void
test_hot_lines_and_code (void)
{
  cg_driver_open (cg_test_write ("run", RUN));
  cg_driver_click_label ("Show Hot Lines");
  g_assert_true (cg_driver_row_has (CG_TYPE_LINE_LIST, 0, "work.c:3\twork\t70.0%\t70"));
  cg_driver_click (cg_driver_find (NULL, CG_TYPE_LINE_LIST), (CgPoint){ 60, 68 }, 1);
  g_assert_cmpuint (cg_source_view_get_line (get_view ()), ==, 1);
  cg_driver_click_label ("Code");
  g_assert_true (cg_driver_selected_row_has (CG_TYPE_CODE_PAGE, "20.0%\t20\t20"));
  cg_driver_close ();
}

static void
test_include_sources (void)
{
  g_autoptr (CgDocument) saved = NULL;
  g_autofree char *shown = g_strconcat (cg_test_write ("a.c", "one\n"), " (4 bytes)", NULL);

  cg_driver_open (cg_test_write ("local", "events: Ir\nfl=a.c\nfn=main\n1 1\n"));
  cg_driver_act ("save-as");
  cg_driver_await_dialog (GTK_TYPE_FILE_CHOOSER_DIALOG);
  cg_driver_click_label ("Include source files");
  cg_driver_click_label ("Save");
  wait_until (cg_driver_find_label (NULL, shown) != NULL);
  cg_driver_click_label ("Include and Save");
  wait_until (cg_driver_find_label (NULL, "Saved “local.callgaze”") != NULL);
  saved = cg_test_load (cg_test_scratch ("local.callgaze"));
  g_assert_true (g_hash_table_contains (saved->annotations->sources, "a.c"));
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-code/moved-tree", test_moved_tree);
  g_test_add_func ("/window-code/hot-lines-and-code", test_hot_lines_and_code);
  g_test_add_func ("/window-code/include-sources", test_include_sources);
  return g_test_run ();
}
