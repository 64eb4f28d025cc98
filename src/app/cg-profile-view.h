/* The function list, the pages, and the callers and callees. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_PROFILE_VIEW (cg_profile_view_get_type ())
G_DECLARE_FINAL_TYPE (CgProfileView, cg_profile_view, CG, PROFILE_VIEW, CgPane)

/* Adds the actions that go to a pane rather than the view state: search, zoom and the hot path. */
void cg_profile_view_add_actions (CgProfileView *self, GActionMap *map);
