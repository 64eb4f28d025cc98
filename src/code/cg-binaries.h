/* Finds the binaries that a profile names, and keeps them open. It belongs to one thread. */
#pragma once

#include "code/cg-binary.h"

typedef struct _CgBinaries CgBinaries;

/* @hints are files and folders that the user has pointed to. They are copied, and may be NULL. */
CgBinaries *cg_binaries_new (const char *const *hints);
void cg_binaries_free (CgBinaries *self);
/* Tries the hints, @path, and @folder, and lends the first whose checksum is @md5. The last two may
 * be NULL. An error, which is a clause such as "it was not found", is set only the first time. */
CgBinary *cg_binaries_find (CgBinaries *self, const char *path, const char *folder, const char *md5,
                            GError **error);
gboolean cg_binaries_lack_any (const CgBinaries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBinaries, cg_binaries_free)
