/* The callers or the callees of the selection, or the members of a selected cycle. A job finds
 * them, and the old rows stay until it is done. */
#pragma once

#include "app/cg-pane.h"

typedef enum
{
  CG_CALL_LIST_CALLERS = CG_CALLERS,
  CG_CALL_LIST_CALLEES = CG_CALLEES,
  CG_CALL_LIST_MEMBERS,
} CgCallListKind;

#define CG_TYPE_CALL_LIST (cg_call_list_get_type ())
G_DECLARE_FINAL_TYPE (CgCallList, cg_call_list, CG, CALL_LIST, CgPane)

/* Call it once, before the list is shown. */
void cg_call_list_set_kind (CgCallList *self, CgCallListKind kind);
