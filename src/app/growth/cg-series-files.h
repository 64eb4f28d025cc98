/* The files of a series, as the window passes them around. Each GFile object carries its value, so
 * that whatever holds a list of files, from loading to reloading and recovery, holds the series.
 * A value is set before its object is shared; then any thread may read it. */
#pragma once

#include "formats/cg-loader.h"

/* Returns another object for the same file, with @value. */
GFile *cg_file_dup_with_value (GFile *file, double value);

gboolean cg_file_has_value (GFile *file);

/* The values of @files as one line of text, or NULL if they have none. */
char *cg_files_dup_values (GFile *const *files, guint n_files);
/* Replaces each GFile of @files, which it owns, by one with its value from such a line. */
void cg_files_apply_values (GPtrArray *files, const char *values);

/* Reads files that have values as the runs of a series. Blocks. */
CgDocument *cg_load_series (GFile *const *files, guint n_files, const CgLoadOptions *options,
                            GError **error);
