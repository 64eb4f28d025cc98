/* The files that were opened or saved lately, in the desktop's own list. Pipes are left out. Main
 * thread only. */
#pragma once

#include <gio/gio.h>

void cg_recent_add (GFile *file, gboolean is_document);
/* Returns a few GFiles that still exist, the latest first. */
GPtrArray *cg_recent_list (void);
/* Returns the folder of @file as people write it, with "~" for home. */
char *cg_file_dup_display_folder (GFile *file);
