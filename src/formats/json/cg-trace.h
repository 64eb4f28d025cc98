/* Trace Event JSON, as Chrome, clang and PyTorch write it. */
#pragma once

#include "formats/json/cg-v8.h"

typedef struct _CgTrace CgTrace;

/* Borrows both. @chunk takes in the V8 profile that an event may hold. */
CgTrace *cg_trace_new (CgStacks *stacks, CgV8 *chunk);
void cg_trace_free (CgTrace *self);
CgJsonListener cg_trace_listen (CgTrace *self);

gboolean cg_trace_was_found (const CgTrace *self);
/* Adds a track for each thread, and for what counts their time again. @cancellable may be NULL. */
gboolean cg_trace_finish (CgTrace *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTrace, cg_trace_free)
