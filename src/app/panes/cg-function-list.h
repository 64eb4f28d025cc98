/* Every function, with search, grouping and further events as columns. A very long list shows
 * its first screens at once, and a job sorts the rest. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_FUNCTION_LIST (cg_function_list_get_type ())
G_DECLARE_FINAL_TYPE (CgFunctionList, cg_function_list, CG, FUNCTION_LIST, CgPane)

void cg_function_list_start_search (CgFunctionList *self);
