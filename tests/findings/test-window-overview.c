/* The Overview in the real window. */
#include "app/overview/cg-finding-row.h"
#include "app/overview/cg-overview-page.h"
#include "support/cg-driver.h"

#define LOOKUP "lookup takes 41%, mostly in __strcmp_avx2."

static const GPtrArray *
get_notes (void)
{
  return cg_session_get_annotations (cg_driver_get_session ())->notes;
}

static void
test_prove_and_keep (void)
{
  const CgNote *note;

  cg_driver_start (cg_test_calc ());
  cg_driver_click_label (LOOKUP);
  wait_until (cg_driver_get_state ()->page == CG_PAGE_GRAPH);
  g_assert_cmpstr (cg_driver_get_state ()->centre->function.name, ==, "lookup");

  cg_driver_click_label ("Keep as Note");
  wait_until (get_notes ()->len == 1);
  note = get_notes ()->pdata[0];
  g_assert_cmpstr (note->target->function.name, ==, "lookup");
  assert_contains (note->text, LOOKUP);

  cg_driver_act ("back");
  g_assert_cmpint (cg_driver_get_state ()->page, ==, CG_PAGE_OVERVIEW);
  g_assert_cmpstr (
      gtk_widget_get_tooltip_text (gtk_widget_get_prev_sibling (gtk_widget_get_last_child (
          gtk_list_box_row_get_child (cg_driver_find (NULL, CG_TYPE_FINDING_ROW))))),
      ==, "Kept as Note");
  cg_driver_close ();
}

static void
test_top_function (void)
{
  cg_driver_start (cg_test_calc ());
  cg_driver_click_label ("print_median");
  wait_until (cg_driver_get_state ()->page == CG_PAGE_GRAPH);
  g_assert_cmpstr (cg_driver_get_state ()->selected->function.name, ==, "print_median");
  cg_driver_close ();
}

static void
test_follows_marks (void)
{
  g_auto (GStrv) marks = g_strsplit ("lookup", " ", -1);
  CgViewState *state;

  cg_driver_start (cg_test_calc ());
  state = cg_session_edit (cg_driver_get_session ());
  cg_set_strv (&state->not_mine, marks);
  cg_session_commit (cg_driver_get_session (), state);
  wait_until (cg_driver_find_label (NULL, "parse_variable takes 42%, nearly all in lookup.")
              != NULL);
  g_assert_null (cg_driver_find_label (NULL, LOOKUP));
  cg_driver_close ();
}

static void
test_names_stay_text (void)
{
  cg_driver_start (cg_test_write ("odd.folded", "main;a&b 500\n"));
  cg_driver_click_label ("a&b takes 100%.");
  wait_until (cg_driver_find (NULL, CG_TYPE_OVERVIEW_PAGE) == NULL
              && cg_driver_find_label (NULL, "a&b takes 100%.") != NULL);
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/overview/prove-and-keep", test_prove_and_keep);
  g_test_add_func ("/overview/top-function", test_top_function);
  g_test_add_func ("/overview/follows-marks", test_follows_marks);
  g_test_add_func ("/overview/names-stay-text", test_names_stay_text);
  return g_test_run ();
}
