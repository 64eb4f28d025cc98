/* One cell of a CgTable. It keeps only its position, and asks for its content when it is drawn:
 * GTK builds two hundred rows for a list that shows thirty. Main thread only. */
#pragma once

#include "app/table/cg-cell-content.h"

#include <gtk/gtk.h>

typedef void (*CgFillCell) (gpointer data, guint row, guint column, CgCellContent *content);

/* How much larger than usual the text around @widget is, and the height of a cell there. */
double cg_cell_get_scale (GtkWidget *widget);
int cg_cell_get_height (GtkWidget *widget);

#define CG_TYPE_CELL (cg_cell_get_type ())
G_DECLARE_FINAL_TYPE (CgCell, cg_cell, CG, CELL, GtkWidget)

GtkWidget *cg_cell_new (CgFillCell fill, gpointer data, guint column);
guint cg_cell_get_row (CgCell *self);
guint cg_cell_get_column (CgCell *self);
void cg_cell_set_row (CgCell *self, guint row);
/* Whether its expander was drawn at @x. */
gboolean cg_cell_has_expander_at (CgCell *self, double x);
gboolean cg_cell_is_link (CgCell *self);
