/* A set of functions that call each other, which is selected and shown like one function. */
#pragma once

#include "api/cg-function.h"

#define CG_TYPE_CYCLE (cg_cycle_get_type ())
G_DECLARE_FINAL_TYPE (CgCycle, cg_cycle, CG, CYCLE, CgFunction)

/* Cycles count from 1, by falling cost in the first event. */
guint cg_cycle_get_number (CgCycle *self);
guint cg_cycle_count_members (CgCycle *self);
/* Returns a new list model of CgFunction, the most expensive first. */
GListModel *cg_cycle_list_members (CgCycle *self);
