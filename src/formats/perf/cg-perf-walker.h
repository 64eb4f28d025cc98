/* Finds the stack of a sample: from the chain that the kernel followed, and by unwinding the copy
 * of the program's stack. Each thread has a walker of its own. */
#pragma once

#include "formats/perf/cg-perf-fields.h"
#include "formats/perf/cg-perf-recording.h"

typedef struct _CgPerfWalker CgPerfWalker;

/* Borrows both, and adds to @tree. */
CgPerfWalker *cg_perf_walker_new (CgPerfRecording *recording, CgPerfStackTree *tree);
void cg_perf_walker_free (CgPerfWalker *self);
/* Returns the node of the stack. */
CgId cg_perf_walker_walk (CgPerfWalker *self, const CgPerfFields *sample, CgPerfEnding *ending);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPerfWalker, cg_perf_walker_free)
