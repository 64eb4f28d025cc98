/* An entry in several lines of plain UTF-8, for a tooltip. Any thread may ask. */
#pragma once

#include "present/cg-entry.h"

/* The whole name, the place, the figures and their caveats. NULL if there is nothing to add to what
 * its row shows. The result belongs to the caller. */
char *cg_entry_describe (const CgEntry *self);
