/* speedscope's own JSON, sampled and evented. */
#pragma once

#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgSpeedscope CgSpeedscope;

/* Borrows @stacks. */
CgSpeedscope *cg_speedscope_new (CgStacks *stacks);
void cg_speedscope_free (CgSpeedscope *self);
CgJsonListener cg_speedscope_listen (CgSpeedscope *self);

gboolean cg_speedscope_was_found (const CgSpeedscope *self);
/* Adds a track for each profile. */
gboolean cg_speedscope_finish (CgSpeedscope *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSpeedscope, cg_speedscope_free)
