/* Offers the notes that a crash left unsaved. */
#pragma once

#include "app/cg-application.h"

/* Does nothing if there are none. */
void cg_recovery_dialog_offer (CgWindow *parent);
