/* Writing a file so that nothing is lost. */
#pragma once

#include <gio/gio.h>

/* Replaces @file by @content, atomically and synced: whatever happens, the file is either the old
 * one or the new one. A link is followed, and a read-only file is refused. Blocks. */
gboolean cg_output_replace (GFile *file, GBytes *content, GError **error);
/* Whether both name the same existing file, through links too. Either may be NULL. */
gboolean cg_files_are_same (GFile *a, GFile *b);
