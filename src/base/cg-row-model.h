/* An unchanging list model whose items are made when they are asked for, so that a million
 * rows cost nothing until they are seen. It has no state of its own, so any thread may read it. */
#pragma once

#include <gio/gio.h>

/* Returns a new object for the row at @position. */
typedef gpointer (*CgMakeRow) (gpointer data, guint position);

#define CG_TYPE_ROW_MODEL (cg_row_model_get_type ())
G_DECLARE_FINAL_TYPE (CgRowModel, cg_row_model, CG, ROW_MODEL, GObject)

/* Takes ownership of @data, which @free_data releases unless it is NULL. */
GListModel *cg_row_model_new (guint n_rows, CgMakeRow make_row, gpointer data,
                              GDestroyNotify free_data);
/* The same, for rows that are all of @item_type. */
GListModel *cg_row_model_new_of (GType item_type, guint n_rows, CgMakeRow make_row, gpointer data,
                                 GDestroyNotify free_data);
