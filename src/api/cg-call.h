/* The item that is all calls from one function to another. It is named after one of the two.
 * Like every item it never changes, and any thread may read it. */
#pragma once

#include "api/cg-function.h"

#define CG_TYPE_CALL (cg_call_get_type ())
G_DECLARE_FINAL_TYPE (CgCall, cg_call, CG, CALL, CgItem)

/* Returns a list model of the CgCalls into or out of @node, the most expensive first. */
GListModel *cg_calls_list (CgFigures *figures, CgId node, CgDirection direction);
