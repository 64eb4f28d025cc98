/* Undoes what a spreadsheet does to TensorFlow Lite's CSV: quotation marks, rows padded with empty
 * cells, semicolons or tabs with decimal commas, and columns that somebody added. The heading of
 * each table tells the separator and the columns. Other text passes unchanged. */
#pragma once

#include <glib.h>

/* Zero-initialise it. */
typedef struct
{
  char separator;        /* NUL until a heading has shown it */
  guint64 added_columns; /* a bit for each unknown one before the name */
  gboolean has_later_columns;
} CgResavedCsv;

/* Returns @line as the tool wrote it, or NULL if it is no CSV. */
char *cg_resaved_csv_restore (CgResavedCsv *self, const char *line);
