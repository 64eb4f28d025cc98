/* Writes elements and tables of an HTML page. Every text is plain UTF-8, and is escaped here. Any
 * thread may write a page of its own. */
#pragma once

#include "present/cg-column-text.h"

/* @tag may have attributes, and is not escaped. The second frees @text. */
void cg_html_add (GString *page, const char *tag, const char *text);
void cg_html_take (GString *page, const char *tag, char *text);
/* The same for a function's name. A long one is shortened, and has its tooltip. */
void cg_html_add_name (GString *page, const char *tag, const char *name);
/* A cell with a share and an amount. */
void cg_html_add_cost (GString *page, const CgFigures *figures, CgCost cost);

/* @caption may be NULL. A table scrolls by itself where the screen is too narrow for it. */
void cg_html_begin_table (GString *page, const char *class_name, const char *caption);
void cg_html_end_table (GString *page);
/* Begins a table with the headings of that kind, and returns its CgColumns. */
GPtrArray *cg_html_begin_entries (GString *page, CgTableKind kind, const CgFigures *figures,
                                  const char *caption);
/* The name is indented by @level. */
void cg_html_add_entry (GString *page, const GPtrArray *columns, const CgEntry *entry, guint level);
