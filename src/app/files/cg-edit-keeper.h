/* Keeps the recovery record of one window up to date, on a thread that all windows share. Main
 * thread only.
 *
 * Signal: "failed" (const char *message), when a write fails and the one before it did not. */
#pragma once

#include "app/files/cg-recovery.h"

#define CG_TYPE_EDIT_KEEPER (cg_edit_keeper_get_type ())
G_DECLARE_FINAL_TYPE (CgEditKeeper, cg_edit_keeper, CG, EDIT_KEEPER, GObject)

/* Once it is gone, its record is offered at the next start. */
CgEditKeeper *cg_edit_keeper_new (void);
/* Takes over the fields of @unsaved. */
void cg_edit_keeper_write (CgEditKeeper *self, const CgUnsaved *unsaved);
/* Deletes the record, as nothing is unsaved. */
void cg_edit_keeper_forget (CgEditKeeper *self);
/* Takes ownership of @earlier, and deletes it once the next of those two has succeeded. */
void cg_edit_keeper_absorb (CgEditKeeper *self, CgRecovery *earlier);

/* Blocks until all that was asked for is on disk. */
void cg_edit_keepers_flush (void);
