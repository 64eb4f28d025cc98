/* The actions that change a session's view state. Their states only mirror it, so going back or
 * opening a saved view moves every switch too. Main thread only. */
#pragma once

#include "app/cg-session.h"

/* They are disabled until @session has a document. @map must not outlive @session. */
void cg_view_actions_add (GActionMap *map, CgSession *session);

/* Returns the target that an action's parameter names: see cg-target-menu.h. */
CgTarget *cg_view_actions_dup_target (CgSession *session, GVariant *parameter);
void cg_action_set_enabled (gpointer map, const char *name, gboolean enabled);
/* Keeps an action of @map disabled until @session has a document. */
void cg_action_needs_document (gpointer map, const char *name, CgSession *session);
/* The same, and while its profile is only counters. */
void cg_action_needs_functions (gpointer map, const char *name, CgSession *session);
