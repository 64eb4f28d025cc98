#include "formats/io/cg-read-ahead.h"

#define N_BLOCKS 4
#define BLOCK_BYTES ((gsize) 256 << 10)

typedef struct
{
  gsize length;
  char bytes[BLOCK_BYTES];
} Block;

struct _CgReadAhead
{
  CgProduceFunc produce;
  gpointer data;
  GThread *thread;
  GAsyncQueue *empty; /* the object itself in place of a block ends the thread */
  GAsyncQueue *full;
  Block *lent;
  Block blocks[N_BLOCKS];
};

static gpointer
fill_blocks (gpointer data)
{
  CgReadAhead *self = data;
  gsize length = 1;

  for (Block *block; length > 0 && (block = g_async_queue_pop (self->empty)) != data;)
    {
      length = block->length = self->produce (self->data, block->bytes, BLOCK_BYTES);
      g_async_queue_push (self->full, block);
    }
  return NULL;
}

CgReadAhead *
cg_read_ahead_new (CgProduceFunc produce, gpointer data)
{
  CgReadAhead *self = g_new0 (CgReadAhead, 1);

  self->produce = produce;
  self->data = data;
  self->empty = g_async_queue_new ();
  self->full = g_async_queue_new ();
  for (gsize i = 0; i < N_BLOCKS; i++)
    g_async_queue_push (self->empty, &self->blocks[i]);
  self->thread = g_thread_try_new ("read-ahead", fill_blocks, self, NULL);
  if (self->thread == NULL)
    g_clear_pointer (&self, cg_read_ahead_free);
  return self;
}

void
cg_read_ahead_free (CgReadAhead *self)
{
  g_async_queue_push_front (self->empty, self);
  if (self->thread != NULL)
    g_thread_join (self->thread);
  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->full);
  g_free (self);
}

void
cg_read_ahead_next (CgReadAhead *self, const char **bytes, gsize *length)
{
  if (self->lent == NULL || self->lent->length > 0)
    {
      if (self->lent != NULL)
        g_async_queue_push (self->empty, self->lent);
      self->lent = g_async_queue_pop (self->full);
    }
  *bytes = self->lent->bytes;
  *length = self->lent->length;
}
