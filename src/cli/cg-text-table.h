/* The columns of a table on a terminal or in Markdown, printed to standard output row by row. Names
 * are never cut there, so they come after the figures. Main thread only. */
#pragma once

#include "present/cg-column-text.h"

typedef struct
{
  GPtrArray *columns;
  gboolean as_markdown;
} CgTextTable;

/* Prints an empty line and the titles. @subject, unless it is NULL, is the title over the names. */
CgTextTable cg_text_table_start (CgTableKind kind, const CgFigures *figures, const char *subject,
                                 gboolean as_markdown);
/* On a terminal, @before and @after stand around the name and the location. */
void cg_text_table_print (const CgTextTable *self, const CgEntry *entry, const char *before,
                          const char *after);
/* Only for a terminal: the entry's figures, with @subject in place of its name. */
void cg_text_table_print_figures (const CgTextTable *self, const CgEntry *entry,
                                  const char *subject);
void cg_text_table_clear (CgTextTable *self);

/* In a code span nothing is markup, a link or a mention. */
void cg_append_markdown_code (GString *line, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgTextTable, cg_text_table_clear)
