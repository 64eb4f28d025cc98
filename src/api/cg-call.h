/* A small handle on all calls from one function to another, made when a row asks for one. */
#pragma once

#include "api/cg-function.h"

#define CG_TYPE_CALL (cg_call_get_type ())
G_DECLARE_FINAL_TYPE (CgCall, cg_call, CG, CALL, GObject)

CgCall *cg_call_new (CgFigures *figures, CgId call);

CgId cg_call_get_id (CgCall *self);
/* Returns the caller or the callee. */
CgFunction *cg_call_dup_end (CgCall *self, CgDirection direction);

/* Unknown for calls that only go deeper into a function that is already running. */
CgCost cg_call_get_cost (CgCall *self);
CgCost cg_call_get_count (CgCall *self);
gboolean cg_call_is_recursive (CgCall *self);
/* Whether the cost is as the file recorded it inside a cycle, where it may count things twice. */
gboolean cg_call_repeats_cost (CgCall *self);

/* Several lines of plain text: both ends, the figures and their caveats. */
char *cg_call_describe (CgCall *self);
