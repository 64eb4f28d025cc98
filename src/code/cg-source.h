/* A source file, ready to be shown. Immutable. */
#pragma once

#include "base/cg-vector.h"
#include "code/cg-paths.h"

#define CG_SOURCE_MAX_BYTES (16 << 20)
#define CG_SOURCE_MAX_LINE_CHARS 2000

typedef struct
{
  char *path;            /* NULL if it comes from the document */
  gboolean is_newer;     /* than the profile */
  GString *text;         /* UTF-8, with a newline after each line; long lines are cut */
  CgOffsetVector starts; /* of each line, and of the end */
} CgSource;

/* Returns where a regular file within the limit was found. Blocks. */
char *cg_source_locate (const CgOrigin *origin, const char *recorded, GError **error);
/* The same, but returns its content, or the one that the document includes. */
GBytes *cg_source_read_bytes (const CgOrigin *origin, const char *recorded, char **path,
                              GError **error);
CgSource *cg_source_find (const CgOrigin *origin, const char *recorded, GError **error);
void cg_source_free (CgSource *self);

/* Both accept NULL for a file that is missing. Lines count from 1, and one that is not there is "".
 */
guint32 cg_source_count_lines (const CgSource *self);
char *cg_source_dup_line (const CgSource *self, guint32 number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSource, cg_source_free)
