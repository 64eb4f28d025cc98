/* The selected function's machine code. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_CODE_PAGE (cg_code_page_get_type ())
G_DECLARE_FINAL_TYPE (CgCodePage, cg_code_page, CG, CODE_PAGE, CgPane)
