/* The most expensive lines of the whole profile. It takes the function list's place on request.
 * A job finds them. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_LINE_LIST (cg_line_list_get_type ())
G_DECLARE_FINAL_TYPE (CgLineList, cg_line_list, CG, LINE_LIST, CgPane)
