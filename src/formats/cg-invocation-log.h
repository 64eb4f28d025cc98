/* Builds a context tree from invocations that are reported as they return, as Xdebug does.
 *
 * A function's place in the tree is known only when all its callers have returned, so a forward
 * pass would have to keep every unfinished subtree. Backwards, callers come first. The log packs
 * each invocation into a few bytes, moves to a temporary file once it is large, and is replayed
 * from its end: memory follows the number of distinct contexts, whatever the length of the run. */
#pragma once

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

/* The log is cut into chunks of whole records. Only the newest chunk is in memory. */
#define CG_LOG_CHUNK_BYTES ((gsize) 512 << 10)
#define CG_LOG_MAX_RECORD_BYTES ((3 + CG_INVOCATION_MAX_COSTS) * sizeof (guint64))

/* The fields are private. They are here so that adding can be inlined. */
typedef struct
{
  guint n_costs;
  CgByteVector chunk;
  GFileIOStream *spill;
  CgOffsetVector spilled_ends;
  GError *error;
} CgInvocationLog;

CgInvocationLog *cg_invocation_log_new (guint n_costs);
void cg_invocation_log_free (CgInvocationLog *self);
/* Private */
void cg_invocation_log_spill (CgInvocationLog *self);

/* Writes @value in as few bytes as it needs, and shifts their number into *@lengths. */
static inline guint8 *
cg_invocation_log_put (guint8 *out, guint64 value, guint32 *lengths)
{
  const guint last_byte = (63 ^ (guint) __builtin_clzll (value | 1)) / 8;

  value = GUINT64_TO_LE (value);
  memcpy (out, &value, sizeof value);
  *lengths = *lengths << 3 | last_byte;
  return out + last_byte + 1;
}

/* The lengths of a record's fields come last, to be found from behind. */
static inline gsize
cg_invocation_log_get_trailer_bytes (guint n_costs)
{
  return n_costs <= 3 ? sizeof (guint16) : sizeof (guint32);
}

/* @n_costs is the log's own, which may be a constant to the caller. */
static inline __attribute__ ((always_inline)) void
cg_invocation_log_add (CgInvocationLog *self, const CgInvocation *invocation, guint n_costs)
{
  guint32 lengths = 0;
  guint8 *out;

  if (G_UNLIKELY (self->chunk.length + CG_LOG_MAX_RECORD_BYTES > CG_LOG_CHUNK_BYTES))
    cg_invocation_log_spill (self);
  out = cg_invocation_log_put (self->chunk.items + self->chunk.length, invocation->function,
                               &lengths);
  out = cg_invocation_log_put (out, invocation->n_callees << 16 | invocation->callee_checksum,
                               &lengths);
#pragma GCC unroll 2
  for (guint i = 0; i < n_costs; i++)
    out = cg_invocation_log_put (
        out, (guint64) invocation->costs[i] << 1 ^ (guint64) (invocation->costs[i] >> 63),
        &lengths);
  lengths = GUINT32_TO_LE (lengths);
  memcpy (out, &lengths, sizeof lengths);
  self->chunk.length =
      (gsize) (out - self->chunk.items) + cg_invocation_log_get_trailer_bytes (n_costs);
}

/* Adds the tree of the logged invocations, followed by @last, to the builder's current part. On
 * failure the part is left without contexts, and the log can be replayed again. */
gboolean cg_invocation_log_replay (CgInvocationLog *self, const CgInvocation *last,
                                   CgBuilder *builder, GCancellable *cancellable, GError **error);
