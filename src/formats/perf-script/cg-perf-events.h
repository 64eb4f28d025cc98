/* What the names of perf's events mean, whether they come from its text or from perf.data. */
#pragma once

#include "formats/stacks/cg-stacks.h"

/* Returns the event of that name whose costs are periods, which for a clock are nanoseconds. */
CgId cg_perf_find_event (CgStacks *stacks, CgSpan name);

/* Defines the sums over the kinds of core (see cg-first-event.h), once every file has been read. */
void cg_perf_events_define_sums (CgBuilder *builder);
