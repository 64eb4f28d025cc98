/* Carries tokens from the JSON parser to their listeners, a batch at a time. Those of a long text
 * listen on a thread of their own, in the same order. */
#pragma once

#include "base/cg-vector.h"
#include "formats/io/cg-json-stream.h"

/* Its text follows it, and is padded to the next one's alignment. */
typedef struct
{
  const CgJsonListener *listener;
  guint32 length;
  guint16 stop;
  guint16 token;
} CgRelayedToken;

typedef struct
{
  CgByteVector batch; /* the one being filled */
  guint n_sent;
  GThreadPool *thread; /* NULL while the listeners are called directly */
  GAsyncQueue *heard;  /* of CgByteVector */
} CgJsonRelay;

void cg_json_relay_init (CgJsonRelay *self);
/* Ends the batch. It may wait for the listeners to catch up. */
void cg_json_relay_send (CgJsonRelay *self);
/* Returns once the listeners have heard everything. */
void cg_json_relay_finish (CgJsonRelay *self);

static inline gsize
cg_relayed_token_get_size (gsize length)
{
  return sizeof (CgRelayedToken)
         + (length + sizeof (gpointer) - 1) / sizeof (gpointer) * sizeof (gpointer);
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
