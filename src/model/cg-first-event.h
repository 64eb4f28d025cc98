/* Which event a profile opens on, by the same rules for every format. Any thread may ask. */
#pragma once

#include "model/cg-profile.h"

/* The first one, unless it would show nothing, or only one kind of a processor's cores. */
CgId cg_profile_find_first_event (CgProfile *profile);

/* A processor with several kinds of core counts an event once for each, as "cpu_core/cycles/u" and
 * "cpu_atom/cycles/u". Returns the name of their sum, "cycles:u", or NULL for any other event. */
char *cg_event_type_dup_sum_name (CgEventType *event);
