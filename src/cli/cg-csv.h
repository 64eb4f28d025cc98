/* Rows of CSV on standard output. Each field is appended with the comma after it, and the last
 * comma becomes the line's end. What is unknown is an empty field. Main thread only. */
#pragma once

#include "base/cg-types.h"

/* The text stays text in a spreadsheet. */
void cg_csv_append_text (GString *row, const char *bytes);
/* @word needs no quotes, and may be NULL. */
void cg_csv_append_word (GString *row, const char *word);
void cg_csv_append_number (GString *row, CgCost cost);
void cg_csv_append_real (GString *row, double number);
/* Prints and empties @row. */
void cg_csv_print_row (GString *row);
