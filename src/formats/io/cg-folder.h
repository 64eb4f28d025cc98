/* Returns the GFiles in @folder whose names end in @suffix, without folders and hidden files, in
 * the order of their names, where 2 comes before 10. Blocks. */
#pragma once

#include <gio/gio.h>

GPtrArray *cg_folder_list (GFile *folder, const char *suffix, GCancellable *cancellable,
                           GError **error);
/* The same for all of its files and folders. */
GPtrArray *cg_folder_list_with_folders (GFile *folder, GCancellable *cancellable, GError **error);
