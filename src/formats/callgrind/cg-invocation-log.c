#include "formats/callgrind/cg-invocation-log.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

#define CHUNK_BYTES (CG_LOG_CHUNK_WORDS * sizeof (guint64))

/* An invocation whose callees are still to come. */
typedef struct
{
  CgId context;
  guint16 checksum;
  guint64 n_callees;
} Caller;

/* Programs spend long stretches in few contexts. These are summed here, and handed to the builder
 * only when another takes their place. */
typedef struct
{
  guint64 key; /* the parent and the function */
  CgId context;
  guint16 checksum;
  CgCost count;
  CgCost costs[CG_INVOCATION_MAX_COSTS];
} RecentContext;

#define N_RECENT_CONTEXTS 4096

typedef struct
{
  CgBuilder *builder;
  const CgSymbols *symbols;
  CG_VECTOR (Caller) callers;
  RecentContext recent[N_RECENT_CONTEXTS];
} Replay;

static void
write_chunk (const CgByteVector *chunk, gpointer data)
{
  CgInvocationLog *self = data;

  if (self->spill == NULL && self->error == NULL)
    {
      g_autoptr (GFile) file = g_file_new_tmp ("callgaze-XXXXXX", &self->spill, &self->error);

      /* Without a name it cannot outlive the process. */
      if (file != NULL)
        g_file_delete (file, NULL, NULL);
      cg_vector_push (&self->spilled_ends, 0);
    }
  if (self->error == NULL)
    {
      const guint64 end = cg_vector_last (&self->spilled_ends) + chunk->length;

      g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (self->spill)),
                                 chunk->items, chunk->length, NULL, NULL, &self->error);
      cg_vector_push (&self->spilled_ends, end);
    }
}

static void
begin_chunk (CgInvocationLog *self)
{
  self->next = self->chunk = (guint64 *) cg_vector_reserve (&self->relay.batch, CHUNK_BYTES);
}

CgInvocationLog *
cg_invocation_log_new (guint n_costs)
{
  CgInvocationLog *self = g_new0 (CgInvocationLog, 1);

  self->n_costs = n_costs;
  cg_relay_init (&self->relay, write_chunk, self);
  begin_chunk (self);
  return self;
}

void
cg_invocation_log_free (CgInvocationLog *self)
{
  cg_relay_finish (&self->relay);
  cg_vector_clear (&self->spilled_ends);
  g_clear_object (&self->spill);
  g_clear_error (&self->error);
  g_free (self);
}

void
cg_invocation_log_spill (CgInvocationLog *self)
{
  self->relay.batch.length = (gsize) (self->next - self->chunk) * sizeof *self->chunk;
  cg_relay_send (&self->relay);
  begin_chunk (self);
}

static gboolean
fail_to_match (GError **error)
{
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                       _ ("its calls do not match the order of its blocks"));
  return FALSE;
}

static void
hand_over (Replay *replay, const RecentContext *recent)
{
  if (recent->context != CG_NONE)
    cg_builder_add_context_cost (replay->builder, recent->context, recent->count, recent->costs);
}

static gboolean
replace_recent (Replay *replay, RecentContext *recent, CgId parent, CgId function, GError **error)
{
  hand_over (replay, recent);
  *recent = (RecentContext){
    .key = cg_id_pair (parent, function),
    .context = cg_builder_add_context (replay->builder,
                                       &(CgContext){ .parent = parent, .function = function }),
    .checksum = cg_invocation_checksum (replay->symbols->functions.items[function].name),
  };
  if (recent->context < CG_MAX_CONTEXTS)
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_LIMIT, _ ("it has more than %'u distinct call stacks"),
               CG_MAX_CONTEXTS);
  return FALSE;
}

CG_ALWAYS_INLINE gboolean
replay_invocation (Replay *replay, const CgInvocation *invocation, guint n_costs, GError **error)
{
  Caller *caller = replay->callers.length > 0 ? &cg_vector_last (&replay->callers) : NULL;
  const CgId parent = caller != NULL ? caller->context : CG_NONE;
  const guint64 key = cg_id_pair (parent, invocation->function);
  RecentContext *recent =
      &replay->recent[(parent * 37 + (cg_hash_mix (0, invocation->function) >> 40))
                      % N_RECENT_CONTEXTS];

  if (G_UNLIKELY (recent->key != key)
      && !replace_recent (replay, recent, parent, invocation->function, error))
    return FALSE;
#pragma GCC unroll 2
  for (guint i = 0; i < n_costs; i++)
    recent->costs[i] = cg_cost_add (recent->costs[i], invocation->costs[i]);

  if (caller != NULL)
    {
      recent->count++;
      caller->checksum -= recent->checksum;
      if (--caller->n_callees == 0)
        {
          if (G_UNLIKELY (caller->checksum != 0))
            return fail_to_match (error);
          replay->callers.length--;
        }
    }
  if (invocation->n_callees > 0)
    cg_vector_push (&replay->callers, ((Caller){ recent->context, invocation->callee_checksum,
                                                 invocation->n_callees }));
  return TRUE;
}

static inline guint64
take_bits (guint64 *word, guint n_bits)
{
  const guint64 value = *word & ~(G_MAXUINT64 << n_bits);

  *word >>= n_bits;
  return value;
}

CG_ALWAYS_INLINE gboolean
replay_records (Replay *replay, guint n_costs, const guint64 *start, const guint64 *end,
                GError **error)
{
  CgInvocation invocation = { 0 };

  while (end > start)
    {
      guint64 word = *--end, callees;

      if (G_UNLIKELY (word & CG_LOG_IS_LONG))
        {
          callees = *--end;
#pragma GCC unroll 2
          for (guint i = n_costs; i-- > 0;)
            invocation.costs[i] = (CgCost) * --end;
        }
      else
        {
          invocation.costs[1] =
              (CgCost) (take_bits (&word, CG_LOG_MEMORY_BITS) - CG_LOG_MEMORY_BIAS);
          invocation.costs[0] = (CgCost) take_bits (&word, CG_LOG_TIME_BITS);
          callees = take_bits (&word, CG_LOG_CALLEES_BITS + CG_LOG_CHECKSUM_BITS);
        }
      invocation.function = (CgId) word;
      invocation.callee_checksum = (guint16) take_bits (&callees, CG_LOG_CHECKSUM_BITS);
      invocation.n_callees = callees;
      if (!replay_invocation (replay, &invocation, n_costs, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
replay_chunk (Replay *replay, guint n_costs, const guint64 *start, const guint64 *end,
              GError **error)
{
  return n_costs == 2 ? replay_records (replay, 2, start, end, error)
                      : replay_records (replay, n_costs, start, end, error);
}

static gboolean
replay_spilled_chunks (CgInvocationLog *self, Replay *replay, GCancellable *cancellable,
                       GError **error)
{
  g_autofree guint64 *chunk = self->spill != NULL ? g_malloc (CHUNK_BYTES) : NULL;

  for (gsize i = self->spilled_ends.length; i > 1; i--)
    {
      const guint64 start = self->spilled_ends.items[i - 2];
      gsize length = self->spilled_ends.items[i - 1] - start;

      if (!g_seekable_seek (G_SEEKABLE (self->spill), (goffset) start, G_SEEK_SET, cancellable,
                            error)
          || !g_input_stream_read_all (g_io_stream_get_input_stream (G_IO_STREAM (self->spill)),
                                       chunk, length, &length, cancellable, error)
          || !replay_chunk (replay, self->n_costs, chunk, chunk + length / sizeof *chunk, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cg_invocation_log_replay (CgInvocationLog *self, const CgInvocation *last, CgBuilder *builder,
                          GCancellable *cancellable, GError **error)
{
  g_autofree Replay *replay = g_new0 (Replay, 1);
  gboolean done;

  cg_relay_wait (&self->relay);
  if (self->error != NULL)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_LIMIT,
                   _ ("a temporary file could not be written (%s)"), self->error->message);
      return FALSE;
    }

  replay->builder = builder;
  replay->symbols = cg_builder_get_symbols (builder);
  memset (replay->recent, 0xff, sizeof replay->recent);
  done = replay_invocation (replay, last, self->n_costs, error)
         && replay_chunk (replay, self->n_costs, self->chunk, self->next, error)
         && replay_spilled_chunks (self, replay, cancellable, error)
         && (replay->callers.length == 0 || fail_to_match (error));
  for (gsize i = 0; done && i < N_RECENT_CONTEXTS; i++)
    hand_over (replay, &replay->recent[i]);
  cg_vector_clear (&replay->callers);
  if (!done)
    cg_builder_drop_contexts (builder);
  return done;
}
