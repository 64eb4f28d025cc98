/* Turns the nodes of the unwound stacks into contexts of the profile: one for each function,
 * inlined or not, and a last one for the instruction. Each is made when a sample first needs it. */
#pragma once

#include "formats/perf/cg-perf-recording.h"

typedef struct _CgPerfContexts CgPerfContexts;

/* Where a stack ends. */
typedef struct
{
  CgId context;
  CgId object;
  gboolean is_named;
  gboolean reaches_start; /* its outer end is known to be where a thread begins */
} CgPerfLeaf;

/* Borrows @recording, whose places have their names. */
CgPerfContexts *cg_perf_contexts_new (CgPerfRecording *recording);
void cg_perf_contexts_free (CgPerfContexts *self);
CgPerfLeaf cg_perf_contexts_find (CgPerfContexts *self, guint tree, CgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPerfContexts, cg_perf_contexts_free)
