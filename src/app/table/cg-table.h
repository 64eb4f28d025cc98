/* A GtkColumnView of any length, whose owner says what is in each cell. Its rows have tooltips, a
 * context menu and Copy. A row is a position; CG_NONE stands for none. Main thread only.
 * A table of the model's objects is driven by a CgItemTable. */
#pragma once

#include "app/table/cg-cell.h"
#include "app/table/cg-column-fit.h"
#include "state/cg-target.h"

/* Each gets the owner first. Those from `select` on may be NULL. */
typedef struct
{
  CgFillCell fill;
  /* These two may return NULL. */
  char *(*describe) (gpointer owner, guint row);
  CgTarget *(*dup_target) (gpointer owner, guint row);
  void (*activate) (gpointer owner, guint row);
  void (*select) (gpointer owner, guint row);
  /* A click on an expander asks for the opposite of what it shows; the arrow keys, for either. */
  void (*expand) (gpointer owner, guint row, gboolean open);
  void (*sort) (gpointer owner, guint column);
} CgTableSource;

/* Lends the tooltip of a column's header, or returns NULL. */
typedef const char *(*CgExplainColumn) (gpointer owner, guint column);

/* Widths in pixels, which grow with the text */
#define CG_COST_COLUMN_WIDTH 124
#define CG_NUMBER_COLUMN_WIDTH 68
#define CG_NAME_COLUMN_WIDTH (-120) /* negative: at least so much, and whatever is left */

#define CG_TYPE_TABLE (cg_table_get_type ())
G_DECLARE_FINAL_TYPE (CgTable, cg_table, CG, TABLE, GtkWidget)

/* @source and @owner must outlive the table's time on screen. */
void cg_table_set_source (CgTable *self, const CgTableSource *source, gpointer owner);
void cg_table_set_explainer (CgTable *self, CgExplainColumn explain);
/* Adds a column before the one at @position, or with CG_NONE at the end. @id names it elsewhere. */
void cg_table_add_column (CgTable *self, guint id, guint position, const char *title, int width);
void cg_table_remove_column (CgTable *self, guint id);
/* Call it after changing a column's CgColumnFit. */
void cg_table_fit_columns (CgTable *self);
/* Lent. */
GtkColumnViewColumn *cg_table_get_column (CgTable *self, guint id);
void cg_table_show_sorting (CgTable *self, guint id, GtkSortType order);

/* Draws all rows anew. Without any, it shows @placeholder. */
void cg_table_refresh (CgTable *self, guint n_rows, const char *placeholder);
void cg_table_redraw (CgTable *self);
/* Until the next refresh, the source is asked about only so many rows. */
void cg_table_set_ready (CgTable *self, guint n_rows);
guint cg_table_count_rows (CgTable *self);
guint cg_table_get_selected (CgTable *self);
void cg_table_set_selected (CgTable *self, guint row);
/* Scrolls to @row, which also gets the focus if the table has it. */
void cg_table_reveal (CgTable *self, guint row);
/* Scrolls it to the middle. */
void cg_table_centre (CgTable *self, guint row);
/* Returns the row's cells as text, those without room too, with tabs between them. */
char *cg_table_dup_row_text (CgTable *self, guint row);
