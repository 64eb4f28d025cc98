/* Hands batches of bytes to a function, in order. Once there have been several, it runs on a thread
 * of its own while the next batch is filled. All calls here come from one thread. */
#pragma once

#include "base/cg-vector.h"

/* @batch is lent. */
typedef void (*CgRelayFunc) (const CgByteVector *batch, gpointer data);

typedef struct
{
  CgByteVector batch; /* the one being filled; the other fields are private */
  CgRelayFunc take;
  gpointer data;
  guint n_sent;
  GThreadPool *thread; /* NULL while `take` is called directly */
  GAsyncQueue *spares; /* of CgByteVector */
} CgRelay;

/* @self must stay where it is until it is finished. */
void cg_relay_init (CgRelay *self, CgRelayFunc take, gpointer data);
/* Ends the batch. It may wait for the function to catch up. */
void cg_relay_send (CgRelay *self);
/* Returns once the function has taken all that was sent. */
void cg_relay_wait (CgRelay *self);
/* The same for what is left too, which it takes on this thread. */
void cg_relay_flush (CgRelay *self);
/* The same, and frees what @self holds. */
void cg_relay_finish (CgRelay *self);
