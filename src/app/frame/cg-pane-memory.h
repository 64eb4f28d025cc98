/* Remembers for each page, from one run to the next, whether the list and the callers are beside
 * it. Only what the user chose is stored, so an untouched page keeps following the window's size.
 * Main thread only. */
#pragma once

#include "app/frame/cg-pages.h"

typedef enum
{
  CG_SIDE_LIST,
  CG_SIDE_CALLS,
  CG_N_SIDES,
} CgSide;

gboolean cg_pane_memory_get (CgSide side, const CgPageKind *page, int window_width);
void cg_pane_memory_set (CgSide side, const CgPageKind *page, gboolean is_shown);
