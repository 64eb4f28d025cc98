/* Reads the Firefox Profiler's processed JSON, which samply writes too. Its tables have moved from
 * version to version, so each is looked for in its thread and then among the shared ones. */
#pragma once

#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgFirefox CgFirefox;

/* Borrows both. */
CgFirefox *cg_firefox_new (CgStacks *stacks, const CgReading *reading);
void cg_firefox_free (CgFirefox *self);

CgJsonListener cg_firefox_listen (CgFirefox *self);
/* These two follow the stream. The second refuses Gecko's raw layout. */
gboolean cg_firefox_was_found (const CgFirefox *self);
gboolean cg_firefox_finish (CgFirefox *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFirefox, cg_firefox_free)
