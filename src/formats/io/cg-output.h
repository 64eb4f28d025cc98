/* Replaces a file so that a crash or a full disk leaves the old one. What is written for a user
 * goes through cg-safe-write.h, which also looks at what the file holds. Any thread; it blocks. */
#pragma once

#include <gio/gio.h>

/* Fails if @file is there and is read-only, or is no ordinary local file. */
gboolean cg_output_check (GFile *file, GError **error);
/* Checks that, and replaces @file by @content, atomically and synced. A link is followed. The mode
 * and access list stay, and so do the owner and group as far as the user may give them. */
gboolean cg_output_replace (GFile *file, GBytes *content, GError **error);
/* Whether both name the same existing file, through links too. Either may be NULL. */
gboolean cg_files_are_same (GFile *a, GFile *b);
