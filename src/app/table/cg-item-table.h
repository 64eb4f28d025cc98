/* Shows a list model of CgItems in a CgTable, with the columns that present/cg-column.h gives its
 * kind. It supplies cells, colours, note marks, tooltips and menus, so a pane only says what its
 * rows are and what a click does. An item is made when a cell is drawn, and dropped at once. Main
 * thread only. */
#pragma once

#include "api/cg-item.h"
#include "app/table/cg-table.h"
#include "state/cg-note-map.h"

typedef struct _CgItemTable CgItemTable;

/* Each gets the owner first. All but `activate` may be NULL. */
typedef struct
{
  void (*activate) (gpointer owner, guint row);
  void (*select) (gpointer owner, guint row);
  void (*expand) (gpointer owner, guint row, gboolean open);
  /* @event is NULL unless the column is one of a further event. */
  void (*sort) (gpointer owner, const CgColumn *column, const char *event);
  /* Adds indentation and an expander to the cell of a name. */
  void (*adorn) (gpointer owner, guint row, CgCellContent *name);
  /* Lends a row's notes, in place of those on its call or function. */
  const GPtrArray *(*get_notes) (gpointer owner, guint row);
} CgItemActions;

/* It borrows its fields. */
typedef struct
{
  CgTableKind kind;
  GListModel *items;
  guint n_coming;       /* rows after the items, which are blank until a longer model has them */
  CgAnalysis *analysis; /* whose ids the items have */
  CgFigures *figures;   /* of the items; NULL: the analysis's */
  CgNoteMap *notes;
  const char *name_title;  /* NULL: the column's own */
  const char *cost_title;  /* likewise */
  const char *placeholder; /* for no rows */
} CgItemRows;

/* It belongs to @table. @actions must be static. */
CgItemTable *cg_item_table_new (CgTable *table, const CgItemActions *actions, gpointer owner);
void cg_item_table_show (CgItemTable *self, const CgItemRows *rows);
/* Draws the same rows with newer notes and colours, unless @analysis has another graph. */
void cg_item_table_restyle (CgItemTable *self, CgAnalysis *analysis, CgNoteMap *notes);
/* Marks the column that @state sorts by. */
void cg_item_table_show_sorting (CgItemTable *self, const CgViewState *state);

/* The entry borrows its figures until the next rows are shown. */
CgEntry cg_item_table_get_entry (CgItemTable *self, guint row);
/* Returns the row's function or cycle as a target, or NULL. */
CgTarget *cg_item_table_dup_node (CgItemTable *self, guint row);
/* Lent. NULL before the first rows. */
CgNoteMap *cg_item_table_get_notes (CgItemTable *self);
