/* A document's ZIP, wholly in memory. Nothing is ever extracted to disk. Any thread; reading starts
 * a few more, and both functions block. */
#pragma once

#include "formats/io/cg-input.h"

#define CG_ZIP_MAX_BYTES ((guint64) 8 << 30)

/* Returns an empty table from a member's name to its GBytes. */
GHashTable *cg_members_new (void);

/* Adds every whole member of @input to @members, also if it then fails. */
gboolean cg_zip_read (CgInput *input, GHashTable *members, GError **error);
/* Returns a ZIP that starts with the member @first. @cancellable may be NULL. */
GBytes *cg_zip_write (GHashTable *members, const char *first, GCancellable *cancellable,
                      GError **error);
