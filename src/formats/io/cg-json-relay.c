#include "formats/io/cg-json-relay.h"

/* A text of fewer batches is not worth a thread. */
#define THREAD_FROM 8
#define N_SPARE_BATCHES 3

static void
tell_listeners (const CgJsonListener *listeners, CgByteVector *batch)
{
  for (gsize offset = 0; offset < batch->length;)
    {
      const CgRelayedToken *token = (const CgRelayedToken *) (batch->items + offset);
      const char *text = (const char *) (token + 1);
      const CgJsonListener *listener = &listeners[token->listener];

      listener->take (
          listener->data,
          &(CgJsonValue){ token->stop, token->token, { text, text + token->length }, token->line });
      offset += cg_relayed_token_get_size (token->length);
    }
  batch->length = 0;
}

static void
tell_and_return (gpointer batch, gpointer data)
{
  const CgJsonRelay *self = data;

  tell_listeners (self->listeners, batch);
  g_async_queue_push (self->heard, batch);
}

static void
free_batch (gpointer batch)
{
  cg_byte_vector_clear (batch);
  g_free (batch);
}

void
cg_json_relay_init (CgJsonRelay *self, const CgJsonListener *listeners)
{
  *self = (CgJsonRelay){ listeners, .heard = g_async_queue_new_full (free_batch) };
  for (guint i = 0; i < N_SPARE_BATCHES; i++)
    g_async_queue_push (self->heard, g_new0 (CgByteVector, 1));
}

static void
start_thread (CgJsonRelay *self)
{
  g_autoptr (GError) error = NULL;

  self->thread = g_thread_pool_new (tell_and_return, self, 1, TRUE, &error);
  if (error != NULL && self->thread != NULL)
    g_thread_pool_free (g_steal_pointer (&self->thread), TRUE, FALSE);
}

void
cg_json_relay_send (CgJsonRelay *self)
{
  const CgByteVector full = self->batch;
  CgByteVector *spare;

  if (++self->n_sent == THREAD_FROM && g_get_num_processors () > 1)
    start_thread (self);
  if (self->thread == NULL)
    {
      tell_listeners (self->listeners, &self->batch);
      return;
    }
  spare = g_async_queue_pop (self->heard);
  self->batch = *spare;
  *spare = full;
  g_thread_pool_push (self->thread, spare, NULL);
}

void
cg_json_relay_finish (CgJsonRelay *self)
{
  if (self->thread != NULL)
    g_thread_pool_free (self->thread, FALSE, TRUE);
  tell_listeners (self->listeners, &self->batch);
  cg_vector_clear (&self->batch);
  g_async_queue_unref (self->heard);
}
