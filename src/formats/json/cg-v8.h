/* V8's CPU profile: a file of its own in two layouts, or chunks inside a trace. */
#pragma once

#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgV8 CgV8;

/* Borrows @stacks. */
CgV8 *cg_v8_new (CgStacks *stacks);
void cg_v8_free (CgV8 *self);
CgJsonListener cg_v8_listen (CgV8 *self);

/* Whether it holds any node or sample. */
gboolean cg_v8_was_found (const CgV8 *self);
/* Moves what it holds to the end of @target, or with NULL forgets it. */
void cg_v8_move (CgV8 *self, CgV8 *target);
/* Adds its samples to @track. */
gboolean cg_v8_flush (CgV8 *v8, CgId track, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgV8, cg_v8_free)
