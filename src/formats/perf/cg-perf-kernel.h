/* Names the places in the kernel, from a list of symbols of the very build that ran. */
#pragma once

#include "formats/perf/cg-perf-objects.h"

/* What all places in the kernel are called that have no symbol. */
#define CG_PERF_UNNAMED_KERNEL "[kernel]"

/* Returns the kernel's image if the user has it, and sets what turns a recorded address into one of
 * its own. */
CgBinary *cg_perf_kernel_open_image (CgPerfObjects *objects, guint64 *shift);
/* Gives each place of the kernel one frame, or else sets its object's `lack`. */
void cg_perf_kernel_name_places (CgPerfObjects *objects);
