/* The items that are a function with its own figures, and a cycle: a set of functions that call
 * each other, which is selected and shown like one function. */
#pragma once

#include "api/cg-item.h"

#define CG_TYPE_FUNCTION (cg_function_get_type ())
G_DECLARE_DERIVABLE_TYPE (CgFunction, cg_function, CG, FUNCTION, CgItem)

struct _CgFunctionClass
{
  CgItemClass parent_class;
};

#define CG_TYPE_CYCLE (cg_cycle_get_type ())
G_DECLARE_FINAL_TYPE (CgCycle, cg_cycle, CG, CYCLE, CgFunction)

/* Both return a CgCycle for a cycle's node. */
CgFunction *cg_function_new (CgFigures *figures, CgId node);
CgFunction *cg_function_new_for_entry (const CgEntry *entry);
/* Returns a list model of CgFunction, and empties @nodes into it. */
GListModel *cg_functions_list (CgFigures *figures, CgIdVector *nodes);
/* Returns a list model of a cycle's functions, the most expensive first. */
GListModel *cg_members_list (CgFigures *figures, CgId cycle);
