/* What the loader lends to the reader of a format, for one call on the loader's thread. A reader
 * keeps the whole records of a damaged file, and warns of whatever it guesses or leaves out. */
#pragma once

#include "code/cg-binaries.h"
#include "formats/io/cg-input.h"
#include "model/cg-builder.h"

typedef struct
{
  CgInput *input;
  CgBuilder *builder;
  const char *folder; /* that holds the file; NULL for standard input */
  CgBinaries *binaries;
} CgReading;

/* Returns the whole content. If its compression is broken, it warns and returns the start. */
GBytes *cg_reading_read_all (const CgReading *self, gsize max_bytes, GError **error);
/* Takes ownership of @failure, which may be NULL. Damage becomes a warning, and anything else
 * fails. */
gboolean cg_reading_forgive (const CgReading *self, GError *failure, guint64 line, GError **error);
