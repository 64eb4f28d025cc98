/* Trace Event JSON, as Chrome, clang and PyTorch write it. Events come in any order, so all is kept
 * until the end. One thread at a time may use it. */
#pragma once

#include "formats/v8/cg-v8.h"

typedef struct _CgTrace CgTrace;

/* Borrows all three. @chunk takes in the V8 profile that an event may hold. */
CgTrace *cg_trace_new (CgStacks *stacks, CgRepairs *repairs, CgV8 *chunk);
void cg_trace_free (CgTrace *self);
/* It needs both. */
CgJsonListener cg_trace_listen (CgTrace *self);
CgJsonListener cg_trace_listen_for_frames (CgTrace *self);

gboolean cg_trace_was_found (const CgTrace *self);
/* Adds a track for each thread, and for what counts their time again. @cancellable may be NULL. */
gboolean cg_trace_finish (CgTrace *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTrace, cg_trace_free)
