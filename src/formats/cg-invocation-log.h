/* Builds a context tree from invocations that are reported as they return, as Xdebug does.
 *
 * A function's place in the tree is known only when all its callers have returned, so a forward
 * pass would have to keep every unfinished subtree. Backwards, callers come first. The log packs
 * each invocation into a few bytes, moves to a temporary file once it is large, and is replayed
 * from its end: memory follows the number of distinct contexts, whatever the length of the run. */
#pragma once

#include "model/cg-builder.h"

#define CG_INVOCATION_MAX_COSTS 8
#define CG_MAX_CONTEXTS 5000000

typedef struct
{
  CgId function;
  /* Its callees are the last `n_callees` invocations that have no caller yet. */
  guint64 n_callees;
  guint16 callee_checksum; /* the sum of cg_invocation_checksum() over their names */
  CgCost costs[CG_INVOCATION_MAX_COSTS];
} CgInvocation;

static inline guint16
cg_invocation_checksum (CgId name)
{
  return (guint16) ((name + 1) * 0x9e3779b1U >> 16);
}

typedef struct _CgInvocationLog CgInvocationLog;

CgInvocationLog *cg_invocation_log_new (guint n_costs);
void cg_invocation_log_free (CgInvocationLog *self);
void cg_invocation_log_add (CgInvocationLog *self, const CgInvocation *invocation);

/* Adds the tree of the logged invocations, followed by @last, to the builder's current part. On
 * failure the part is left without contexts, and the log can be replayed again. */
gboolean cg_invocation_log_replay (CgInvocationLog *self, const CgInvocation *last,
                                   CgBuilder *builder, GCancellable *cancellable, GError **error);
