/* How a column of a CgTable gives way when the table is narrow: it shrinks, or it goes. Widths are
 * in pixels at the usual size of text. Main thread only. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  int width;
  int room_to_show; /* the least width of a table that shows it */
  int narrow_width; /* it has this while the table is narrower than `room_to_widen` */
  int room_to_widen;
  int applied_width; /* so that a width which the user has dragged is left alone */
} CgColumnFit;

/* Lends the column's own, which starts as zeros. */
CgColumnFit *cg_column_get_fit (GtkColumnViewColumn *column);
/* @room is 0 before the table's first layout. @scale is that of the text. */
void cg_column_apply_fit (GtkColumnViewColumn *column, int room, double scale);
