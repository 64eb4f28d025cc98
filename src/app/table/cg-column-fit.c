#include "app/table/cg-column-fit.h"

#define FIT_KEY "fit"

CgColumnFit *
cg_column_get_fit (GtkColumnViewColumn *column)
{
  if (g_object_get_data (G_OBJECT (column), FIT_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (column), FIT_KEY, g_new0 (CgColumnFit, 1), g_free);
  return g_object_get_data (G_OBJECT (column), FIT_KEY);
}

void
cg_column_apply_fit (GtkColumnViewColumn *column, int room, double scale)
{
  CgColumnFit *fit = cg_column_get_fit (column);
  const double usual_room = room > 0 ? room / scale : G_MAXINT - 1;
  const gboolean is_visible = usual_room >= fit->room_to_show;
  /* GTK 4.8 keeps a hidden column's width free. */
  const int width =
      !is_visible
          ? 0
          : (int) (scale * (usual_room >= fit->room_to_widen ? fit->width : fit->narrow_width));

  if (width != fit->applied_width)
    gtk_column_view_column_set_fixed_width (column, width);
  fit->applied_width = width;
  gtk_column_view_column_set_visible (column, is_visible);
}
