/* What the names of perf's events mean, whether they come from its text or from perf.data.
 *
 * A processor with several kinds of core counts an event once for each, as "cpu_core/cycles/" and
 * "cpu_atom/cycles/". Each alone is a part of the run, so their sum is added as "cycles". */
#pragma once

#include "formats/stacks/cg-stacks.h"

/* Returns the event of that name whose costs are periods, which for a clock are nanoseconds. */
CgId cg_perf_find_event (CgStacks *stacks, CgSpan name);

/* Defines the sums over the kinds of core, once every file has been read. */
void cg_perf_events_define_sums (CgBuilder *builder);
/* Returns the sum that @event is a term of, or else @event. */
CgId cg_perf_events_find_sum (CgProfile *profile, CgId event);
