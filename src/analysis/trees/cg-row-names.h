/* What a row of a tree is called, and where it is. The results are UTF-8 and belong to the
 * caller, on any thread. */
#pragma once

#include "analysis/trees/cg-places.h"

/* Each returns UTF-8. */
char *cg_row_dup_name (const CgRow *self, const CgCallGraph *graph);
char *cg_row_dup_location (const CgRow *self, const CgCallGraph *graph);
