/* Carries tokens from the JSON parser to their listeners, a batch at a time. Those of a long text
 * listen on a thread of their own, in the same order. */
#pragma once

#include "base/cg-vector.h"
#include "formats/io/cg-json-listener.h"

/* Its text follows it, and is padded to the next one's alignment. */
typedef struct
{
  guint32 length;
  guint32 line;
  guint8 listener; /* its position */
  guint8 stop;
  guint8 token;
} CgRelayedToken;

typedef struct
{
  const CgJsonListener *listeners;
  CgByteVector batch; /* the one being filled */
  guint n_sent;
  GThreadPool *thread; /* NULL while the listeners are called directly */
  GAsyncQueue *heard;  /* of CgByteVector */
} CgJsonRelay;

/* Borrows @listeners. */
void cg_json_relay_init (CgJsonRelay *self, const CgJsonListener *listeners);
/* Ends the batch. It may wait for the listeners to catch up. */
void cg_json_relay_send (CgJsonRelay *self);
/* Returns once the listeners have heard everything. */
void cg_json_relay_finish (CgJsonRelay *self);

static inline gsize
cg_relayed_token_get_size (gsize length)
{
  return sizeof (CgRelayedToken)
         + (length + sizeof (guint32) - 1) / sizeof (guint32) * sizeof (guint32);
}

/* Copies @text. */
static inline void
cg_json_relay_add (CgJsonRelay *self, CgRelayedToken token, const char *text)
{
  CgRelayedToken *out =
      (CgRelayedToken *) cg_vector_extend (&self->batch, cg_relayed_token_get_size (token.length));

  *out = token;
  memcpy (out + 1, text, token.length);
}
