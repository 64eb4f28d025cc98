/* The body of the window: the pages that the profile can fill, with the function list beside them
 * and the callers and callees below. The view state says which page is shown, and each page has its
 * own choice of panes. Main thread only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_PROFILE_VIEW (cg_profile_view_get_type ())
G_DECLARE_FINAL_TYPE (CgProfileView, cg_profile_view, CG, PROFILE_VIEW, CgPane)

/* Lends the stack of pages, for a switcher. */
AdwViewStack *cg_profile_view_get_pages (CgProfileView *self);
/* Adds the actions that go to a pane rather than the view state: search, zoom, the hot path, and
 * showing the list and the callers. */
void cg_profile_view_add_actions (CgProfileView *self, GActionMap *map);
