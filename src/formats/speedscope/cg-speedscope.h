/* speedscope's own JSON, sampled and evented. Its frames and units may come last, so all is kept
 * until the end. One thread at a time may use it. */
#pragma once

#include "formats/cg-repairs.h"
#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgSpeedscope CgSpeedscope;

/* Borrows both. */
CgSpeedscope *cg_speedscope_new (CgStacks *stacks, CgRepairs *repairs);
void cg_speedscope_free (CgSpeedscope *self);
CgJsonListener cg_speedscope_listen (CgSpeedscope *self);

gboolean cg_speedscope_was_found (const CgSpeedscope *self);
/* Adds a track for each profile. */
gboolean cg_speedscope_finish (CgSpeedscope *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSpeedscope, cg_speedscope_free)
