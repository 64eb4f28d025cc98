/* V8's CPU profile: a file of its own in two layouts, or chunks inside a trace. cg-v8.c gathers
 * its nodes and samples, and cg-v8-tree.c makes costs of them. One thread at a time may use it. */
#pragma once

#include "formats/cg-repairs.h"
#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-namesakes.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgV8 CgV8;

/* The function that a call frame stands for, with a path in place of a URL where there is one.
 * @name and @url are strings, and @line and @column count from 0. */
CgDefinition cg_v8_define (CgStacks *stacks, CgId name, CgId url, CgCost line, CgCost column);

/* Borrows both. */
CgV8 *cg_v8_new (CgStacks *stacks, CgRepairs *repairs);
void cg_v8_free (CgV8 *self);
CgJsonListener cg_v8_listen (CgV8 *self);

/* Whether it holds any node or sample. */
gboolean cg_v8_was_found (const CgV8 *self);
/* Whether it says when profiling began. */
gboolean cg_v8_has_start (const CgV8 *self);
/* Moves what it holds to the end of @target, or with NULL forgets it. The time of the first chunk,
 * which may be CG_COST_UNKNOWN, stands in for a start that none of them gives. */
void cg_v8_move (CgV8 *self, CgV8 *target, CgTime time);
/* Adds its samples to @track. */
gboolean cg_v8_flush (CgV8 *v8, CgId track, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgV8, cg_v8_free)
