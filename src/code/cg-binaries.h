/* Finds the binaries that a profile names, and never one of another build. The search itself may
 * run on any thread; what is kept open belongs to one. */
#pragma once

#include "code/cg-binary.h"

typedef struct _CgBinaries CgBinaries;

/* Which file was mapped. All is 0 where that is not known. */
typedef struct
{
  guint64 device; /* as makedev() gives it */
  guint64 inode;
  guint64 generation; /* tells it from an earlier inode of its number */
} CgFileIdentity;

/* What a profile says of a binary. All but the path may be NULL or 0. */
typedef struct
{
  const char *path;
  const char *folder; /* that holds the profile */
  const char *md5;
  const char *build_id;

  /* Without a checksum, these are the evidence. */
  gint64 time; /* when the recording ended, in microseconds since 1970 */
  CgFileIdentity file;
} CgBinaryRequest;

/* @hints are files and folders that the user has pointed to. They are copied, and may be NULL. */
CgBinaries *cg_binaries_new (const char *const *hints);
void cg_binaries_free (CgBinaries *self);
/* From now on, debuginfod is asked for what is missing. Borrows @cancellable, which may be NULL. */
void cg_binaries_allow_downloads (CgBinaries *self, GCancellable *cancellable);
/* Lends the clause that says why downloading failed, or returns NULL. */
const char *cg_binaries_get_download_failure (CgBinaries *self);

/* Tries the hints, the recorded path, the profile's folder and the build-id caches. The error is a
 * clause, such as "it was not found". *@is_certain says whether anything proves it the right build.
 */
CgBinary *cg_binaries_open (CgBinaries *self, const CgBinaryRequest *request, gboolean *is_certain,
                            GError **error);
/* The same, but lends the binary and keeps it. An error is set only the first time. */
CgBinary *cg_binaries_find (CgBinaries *self, const char *path, const char *folder, const char *md5,
                            GError **error);

/* Appends the paths at which a build, which may be NULL, has been found since the program started,
 * and those of the build-id caches. What is there has to be checked. */
void cg_binaries_list_known (const char *build_id, GPtrArray *paths);

/* Says that the user could give the profile more names by pointing to a binary. */
void cg_binaries_note_lack (CgBinaries *self);
gboolean cg_binaries_lack_any (const CgBinaries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBinaries, cg_binaries_free)
