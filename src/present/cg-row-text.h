/* A row of a tree in words, for drawings that have no entries. Any thread may ask. */
#pragma once

#include "analysis/trees/cg-row-names.h"

/* Several lines: the whole name, the location and the figures. */
char *cg_row_describe (const CgRow *self, const CgPlaces *places);
/* Why figures without stacks are estimates, as a paragraph. Translated and static. */
const char *cg_places_explain_estimate (void);
