/* Whatever Callgaze 0.1 stored still opens whole. The files in released/ were written by its
 * window, in the folder WRITTEN_IN, and are never made anew. */

#include "formats/document/cg-kept-events.h"
#include "support/cg-driver.h"

#define WRITTEN_IN "/tmp/callgaze-released"

static const char *
get_released (const char *name)
{
  g_autofree char *path = g_strconcat ("tests/documents/released/", name, NULL);

  return cg_test_source (path);
}

/* Puts a text file where it was found, with this test's folder in place of its own. */
static void
install (const char *name, const char *home, const char *relative)
{
  g_autofree char *content = cg_test_read (get_released (name));
  g_autoptr (GString) text = g_string_new (content);
  g_autofree char *path = g_build_filename (home, relative, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *scratch = g_path_get_dirname (cg_test_scratch ("any"));

  g_string_replace (text, WRITTEN_IN, scratch, 0);
  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));
}

static void
assert_view_shows (guint position, const char *name, double before, double after)
{
  CgSession *session = cg_driver_get_session ();
  const CgSavedView *view = cg_session_get_annotations (session)->views->pdata[position];
  const CgComparison *comparison;
  double scale;

  cg_session_set_tour_position (session, position);
  cg_driver_settle ();
  comparison = cg_session_get_analysis (session)->figures->comparison;
  scale = cg_event_type_get_scale (cg_figures_get_event_type (comparison->before));
  g_assert_cmpstr (view->name, ==, name);
  g_assert_cmpint (view->state->page, ==, CG_PAGE_FLAME);
  g_assert_cmpstr (view->state->compare.base->name, ==, "before.callgrind");
  g_assert_cmpfloat_with_epsilon ((double) comparison->sides[0].total * scale, before, 1e-6);
  g_assert_cmpfloat_with_epsilon ((double) comparison->sides[1].total * scale, after, 1e-6);
}

static void
assert_all_is_there (void)
{
  const CgAnnotations *annotations = cg_session_get_annotations (cg_driver_get_session ());

  g_assert_cmpuint (annotations->notes->len, ==, 2);
  g_assert_cmpstr (((const CgNote *) annotations->notes->pdata[0])->text, ==, "Saved note");
  g_assert_cmpstr (((const CgNote *) annotations->notes->pdata[1])->text, ==, "Unsaved note");
  g_assert_cmpstr (cg_user_events_find (annotations->formulas, "Sum")->formula, ==, "Ir + Dr");
  g_assert_cmpuint (annotations->views->len, ==, 2);
  assert_view_shows (0, "Against before", 200, 400);
  assert_view_shows (1, "Unsaved view", 400, 800);
}

static void
test_all (void)
{
  g_autoptr (GBytes) document = cg_test_read_bytes (get_released ("compared.callgaze"));
  const char *path = cg_test_write_bytes ("compared.callgaze", document);
  g_autoptr (GPtrArray) kept = NULL;
  g_autofree char *source = NULL;
  CgWindow *window;
  int width, height;

  install ("settings.keyfile", g_get_user_config_dir (), "glib-2.0/settings/keyfile");
  install ("events.json", g_get_user_config_dir (), "callgaze/events.json");
  install ("paths", g_get_user_config_dir (), "callgaze/paths");
  install ("unsaved.json", g_get_user_state_dir (), "callgaze/unsaved/record.json");
  g_mkdir_with_parents (cg_test_scratch ("moved"), 0700);
  cg_test_write ("moved/main.c", "int main() {\n work(); }\nvoid work() {}\n");

  kept = cg_kept_events_read (NULL);
  g_assert_cmpstr (cg_user_events_find (kept, "Twice")->formula, ==, "2 * Ir");
  source = run_cli (0, "annotate", "--function", "work", path);
  assert_contains (source, "void work() {}");

  window = cg_driver_start (NULL);
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_assert_cmpint (ABS (width - 1111), <, 20);
  g_assert_true (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  cg_driver_click_label ("Recover");
  wait_until (cg_driver_find_label (NULL, "Unsaved note") != NULL);
  assert_all_is_there ();

  cg_driver_act ("save");
  g_assert_false (cg_open_file_is_modified (cg_window_get_open_file (window)));
  cg_driver_close ();
  cg_driver_start (path);
  assert_all_is_there ();
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-released/all", test_all);
  return g_test_run ();
}
