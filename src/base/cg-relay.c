#include "base/cg-relay.h"

/* Fewer batches are not worth a thread. */
#define THREAD_FROM 8
#define N_SPARE_BATCHES 3

static void
hand_over (const CgRelay *self, CgByteVector *batch)
{
  if (batch->length > 0)
    self->take (batch, self->data);
  batch->length = 0;
}

static void
hand_over_and_return (gpointer batch, gpointer data)
{
  const CgRelay *self = data;

  hand_over (self, batch);
  g_async_queue_push (self->spares, batch);
}

static void
free_batch (gpointer batch)
{
  cg_byte_vector_clear (batch);
  g_free (batch);
}

void
cg_relay_init (CgRelay *self, CgRelayFunc take, gpointer data)
{
  *self = (CgRelay){ .take = take, .data = data, .spares = g_async_queue_new_full (free_batch) };
  for (guint i = 0; i < N_SPARE_BATCHES; i++)
    g_async_queue_push (self->spares, g_new0 (CgByteVector, 1));
}

static void
start_thread (CgRelay *self)
{
  g_autoptr (GError) error = NULL;

  self->thread = g_thread_pool_new (hand_over_and_return, self, 1, TRUE, &error);
  if (error != NULL && self->thread != NULL)
    g_thread_pool_free (g_steal_pointer (&self->thread), TRUE, FALSE);
}

void
cg_relay_send (CgRelay *self)
{
  const CgByteVector full = self->batch;
  CgByteVector *spare;

  if (++self->n_sent == THREAD_FROM && g_get_num_processors () > 1)
    start_thread (self);
  if (self->thread == NULL)
    {
      hand_over (self, &self->batch);
      return;
    }
  spare = g_async_queue_pop (self->spares);
  self->batch = *spare;
  *spare = full;
  g_thread_pool_push (self->thread, spare, NULL);
}

void
cg_relay_wait (CgRelay *self)
{
  gpointer spares[N_SPARE_BATCHES];

  if (self->thread == NULL)
    return;
  for (guint i = 0; i < N_SPARE_BATCHES; i++)
    spares[i] = g_async_queue_pop (self->spares);
  for (guint i = 0; i < N_SPARE_BATCHES; i++)
    g_async_queue_push (self->spares, spares[i]);
}

void
cg_relay_flush (CgRelay *self)
{
  cg_relay_wait (self);
  hand_over (self, &self->batch);
}

void
cg_relay_finish (CgRelay *self)
{
  if (self->thread != NULL)
    g_thread_pool_free (self->thread, FALSE, TRUE);
  hand_over (self, &self->batch);
  cg_vector_clear (&self->batch);
  g_async_queue_unref (self->spares);
}
