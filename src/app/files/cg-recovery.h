/* Unsaved notes and views, kept in the user's state folder so that they outlive a crash. A record
 * is a JSON file, and beside it a document for each profile that could not be read again: the bases
 * of its views, and a profile that came through a pipe. It is locked for as long as a program holds
 * it. One thread at a time may use a record, and all of it blocks: cg-edit-keeper.h writes them in
 * the background. */
#pragma once

#include "state/cg-annotations.h"

#include <gio/gio.h>

/* What a record holds. It owns its fields. */
typedef struct
{
  GPtrArray *files; /* at least one GFile */
  char *stamp;      /* the file's version when it was read; may be NULL */
  CgAnnotations *annotations;
  CgAnnotations *saved; /* as that version has them; NULL in a record of format 1.0 */
  CgViewState *state;
  CgProfile *profile; /* only for writing, and only if the files cannot give it again */
} CgUnsaved;

void cg_unsaved_clear (CgUnsaved *self);

typedef struct _CgRecovery CgRecovery;

CgRecovery *cg_recovery_new (void);
gboolean cg_recovery_write (CgRecovery *self, const CgUnsaved *unsaved, GError **error);

/* Returns the CgRecovery records that no running program holds. The next three are for those. */
GPtrArray *cg_recovery_list (void);
/* Lent. The bases of its views have no profiles yet. */
const CgUnsaved *cg_recovery_get_unsaved (const CgRecovery *self);
/* Returns the document that has the profile itself, or NULL if its files have it. */
GFile *cg_recovery_dup_profile_file (const CgRecovery *self);
/* Gives the bases their profiles, and returns how many are lost. */
guint cg_recovery_read_bases (CgRecovery *self, GCancellable *cancellable);

/* Both free @self. The first leaves the record for the next start, and the second deletes it. */
void cg_recovery_release (CgRecovery *self);
void cg_recovery_discard (CgRecovery *self);
