/* What every table does: its columns, its start-up row, and scrolling to the end. */
#include "app/panes/cg-function-list.h"
#include "support/cg-driver.h"

#define N_FUNCTIONS 3000

static CgTable *
get_table (void)
{
  return cg_driver_find (cg_driver_find (NULL, CG_TYPE_FUNCTION_LIST), CG_TYPE_TABLE);
}

static gboolean
has_title (const char *title)
{
  return cg_driver_find_label (get_table (), title) != NULL;
}

/* Whether a cell of @row lies wholly inside the table. */
static gboolean
is_in_sight (guint row)
{
  GtkWidget *table = GTK_WIDGET (get_table ());

  for (int y = gtk_widget_get_height (table) - 1; y > 0; y -= 4)
    {
      GtkWidget *cell = gtk_widget_pick (table, 40, y, GTK_PICK_DEFAULT);
      graphene_rect_t bounds;

      if (CG_IS_CELL (cell) && cg_cell_get_row (CG_CELL (cell)) == row
          && gtk_widget_compute_bounds (cell, table, &bounds))
        return bounds.origin.y + bounds.size.height <= (float) gtk_widget_get_height (table) + 1;
    }
  return FALSE;
}

static void
test_columns (void)
{
  cg_driver_open (cg_test_write ("stacks", "_start;__libc_start_main@@GLIBC_2.34;"
                                           "__libc_start_call_main;main;work 5\n"));
  g_assert_true (has_title ("Self"));
  g_assert_false (has_title ("Calls"));
  g_assert_false (has_title ("Location"));
  g_assert_cmpuint (cg_table_count_rows (get_table ()), ==, 3);
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 0, "Start-up"));
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 1, "main\t100.0%\t5\t0.0%\t0"));

  gtk_widget_grab_focus (GTK_WIDGET (get_table ()));
  cg_driver_press ("Home");
  cg_driver_press ("Right");
  wait_until (cg_table_count_rows (get_table ()) == 6);
  g_assert_true (cg_driver_row_has (CG_TYPE_FUNCTION_LIST, 2, "__libc_start_main\t"));
  cg_driver_close ();
}

static void
test_last_row (gconstpointer dpi)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (CgTarget) late = NULL;

  for (int i = 0; i < N_FUNCTIONS; i++)
    g_string_append_printf (text, "fn=f%d\n1 %d\n", i, N_FUNCTIONS - i);
  cg_driver_open (cg_test_write ("long", text->str));
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", GPOINTER_TO_INT (dpi) * 1024, NULL);
  cg_driver_settle ();

  gtk_widget_grab_focus (GTK_WIDGET (get_table ()));
  cg_driver_press ("End");
  wait_until (is_in_sight (N_FUNCTIONS - 1));
  cg_driver_settle ();
  cg_driver_press ("Up");
  wait_until (cg_table_get_selected (get_table ()) == N_FUNCTIONS - 2);
  cg_driver_press ("Home");
  wait_until (is_in_sight (0));

  late = cg_test_target (cg_session_get_analysis (cg_driver_get_session ()), "f2900");
  cg_session_go_to (cg_driver_get_session (), late);
  wait_until (is_in_sight (2900));
  cg_table_centre (get_table (), 1000);
  wait_until (is_in_sight (997) && is_in_sight (1003));
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
  cg_driver_close ();
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/tables/columns", test_columns);
  g_test_add_data_func ("/tables/last-row", GINT_TO_POINTER (96), test_last_row);
  g_test_add_data_func ("/tables/last-row-with-large-text", GINT_TO_POINTER (144), test_last_row);
  return g_test_run ();
}
