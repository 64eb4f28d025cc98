/* A series in the real window: from its dialog to a document with a note. */
#include "support/cg-driver.h"

#include "app/growth/cg-growth-page.h"
#include "app/growth/cg-series-dialog.h"

#define HEADLINE "dedupe grows as n², and will take 80% at 400"

static void
test_series (void)
{
  g_autoptr (GFile) a =
      g_file_new_for_path (cg_test_write ("v2-10.txt", "main;scan 10000\nmain;dedupe 1000\n"));
  g_autoptr (GFile) b =
      g_file_new_for_path (cg_test_write ("v2-20.txt", "main;scan 20000\nmain;dedupe 4000\n"));
  g_autoptr (GFile) c =
      g_file_new_for_path (cg_test_write ("v2-40.txt", "main;scan 40000\nmain;dedupe 16000\n"));
  g_autoptr (GFile) saved = g_file_new_for_path (cg_test_scratch ("series.callgaze"));
  CgWindow *window = cg_driver_start (NULL);

  cg_series_dialog_show (GTK_WINDOW (window), (GFile *[]){ a, b, c }, 3);
  cg_driver_await_dialog (CG_TYPE_ALERT);
  cg_driver_press ("Return");
  wait_until (cg_driver_find_label (window, HEADLINE) != NULL);
  cg_driver_await_window ();
  cg_driver_act ("reload");
  g_assert_true (cg_driver_row_has (CG_TYPE_GROWTH_PAGE, 1, "scan"));
  g_assert_cmpint (cg_session_get_analysis (cg_driver_get_session ())->figures->total, ==, 56000);
  cg_driver_write_note ("Use a hash table");
  cg_open_file_save (cg_window_get_open_file (window), saved, TRUE);
  cg_driver_settle ();
  cg_driver_close ();

  window = cg_driver_start (g_file_peek_path (saved));
  wait_until (cg_driver_find_label (window, HEADLINE) != NULL);
  g_assert_cmpuint (cg_session_get_annotations (cg_driver_get_session ())->notes->len, ==, 1);
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window/growth/series", test_series);
  return g_test_run ();
}
