/* Chooses what a freshly read profile opens on, by the same rules for every format. */
#pragma once

#include "model/cg-builder.h"
#include "state/cg-view-state.h"

/* Sets the event and the page of @state. @profile is finished. */
void cg_first_view_choose (CgProfile *profile, CgViewState *state);
