/* Builds a context tree from invocations that are reported as they return, as Xdebug does.
 *
 * A function's place in the tree is known only when all its callers have returned, so a
 * forward pass would have to keep every unfinished subtree. Backwards, callers come first. The
 * log packs each invocation into a word or a few, moves to a temporary file once it is large,
 * and is replayed from its end: memory follows the number of distinct contexts, whatever the
 * length of the run. It belongs to the reading thread. */
#pragma once

#include "base/cg-relay.h"
#include "model/cg-builder.h"

#include <gio/gio.h>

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

/* The log is cut into chunks of whole records. All but the newest go to the file. */
#define CG_LOG_CHUNK_WORDS ((gsize) 64 << 10)
#define CG_LOG_MAX_RECORD_WORDS (2 + CG_INVOCATION_MAX_COSTS)

/* The fields are private. They are here so that adding can be inlined. */
typedef struct
{
  guint n_costs;
  guint64 *chunk; /* the relay's batch */
  guint64 *next;
  CgRelay relay;

  /* These belong to the relay's function until that has caught up. */
  GFileIOStream *spill;
  CgOffsetVector spilled_ends;
  GError *error;
} CgInvocationLog;

/* Most records are one word with these fields, from its top down. Others are a word for each cost,
 * one for the callees and their checksum, and one for the function and CG_LOG_IS_LONG. */
enum
{
  CG_LOG_FUNCTION_BITS = 15, /* below the bit CG_LOG_IS_LONG */
  CG_LOG_CALLEES_BITS = 4,
  CG_LOG_CHECKSUM_BITS = 16,
  CG_LOG_TIME_BITS = 15,
  CG_LOG_MEMORY_BITS = 13,
};
#define CG_LOG_IS_LONG ((guint64) 1 << 63)
/* Memory is also given back. */
#define CG_LOG_MEMORY_BIAS ((guint64) 1 << (CG_LOG_MEMORY_BITS - 1))

CgInvocationLog *cg_invocation_log_new (guint n_costs);
void cg_invocation_log_free (CgInvocationLog *self);
/* Private */
void cg_invocation_log_spill (CgInvocationLog *self);

/* @n_costs is the log's own, which may be a constant to the caller. */
CG_ALWAYS_INLINE void
cg_invocation_log_add (CgInvocationLog *self, const CgInvocation *invocation, guint n_costs)
{
  const guint64 callees =
      invocation->n_callees << CG_LOG_CHECKSUM_BITS | invocation->callee_checksum;
  const guint64 time = (guint64) invocation->costs[0];
  const guint64 memory = (n_costs > 1 ? (guint64) invocation->costs[1] : 0) + CG_LOG_MEMORY_BIAS;
  guint64 word = invocation->function;

  if (G_UNLIKELY (self->next > self->chunk + CG_LOG_CHUNK_WORDS - CG_LOG_MAX_RECORD_WORDS))
    cg_invocation_log_spill (self);
  if (G_LIKELY (n_costs <= 2
                && (word >> CG_LOG_FUNCTION_BITS | invocation->n_callees >> CG_LOG_CALLEES_BITS
                    | time >> CG_LOG_TIME_BITS | memory >> CG_LOG_MEMORY_BITS)
                       == 0))
    {
      word = word << (CG_LOG_CALLEES_BITS + CG_LOG_CHECKSUM_BITS) | callees;
      *self->next++ = (word << CG_LOG_TIME_BITS | time) << CG_LOG_MEMORY_BITS | memory;
      return;
    }
#pragma GCC unroll 2
  for (guint i = 0; i < n_costs; i++)
    *self->next++ = (guint64) invocation->costs[i];
  *self->next++ = callees;
  *self->next++ = word | CG_LOG_IS_LONG;
}

/* Adds the tree of the logged invocations, followed by @last, to the builder's current part. On
 * failure the part is left without contexts, and the log can be replayed again. */
gboolean cg_invocation_log_replay (CgInvocationLog *self, const CgInvocation *last,
                                   CgBuilder *builder, GCancellable *cancellable, GError **error);
