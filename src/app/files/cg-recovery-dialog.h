/* Offers the notes that a crash left unsaved. Main thread only. */
#pragma once

#include "app/files/cg-recovery.h"

#include <gtk/gtk.h>

/* Takes ownership of @record. */
typedef void (*CgRecoverFunc) (GtkWindow *parent, CgRecovery *record);

/* Does nothing if there are none. */
void cg_recovery_dialog_offer (GtkWindow *parent, CgRecoverFunc recover);
