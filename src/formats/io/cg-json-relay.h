/* Carries tokens from the JSON parser to their listeners, a batch at a time. Those of a long text
 * listen on a thread of their own, in the same order. */
#pragma once

#include "base/cg-relay.h"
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

/* Sets up a relay for tokens. Borrows @listeners. */
void cg_json_relay_init (CgRelay *self, const CgJsonListener *listeners);

static inline gsize
cg_relayed_token_get_size (gsize length)
{
  return sizeof (CgRelayedToken)
         + (length + sizeof (guint32) - 1) / sizeof (guint32) * sizeof (guint32);
}

/* Copies @text. */
static inline void
cg_json_relay_add (CgRelay *self, CgRelayedToken token, const char *text)
{
  CgRelayedToken *out =
      (CgRelayedToken *) cg_vector_extend (&self->batch, cg_relayed_token_get_size (token.length));

  *out = token;
  memcpy (out + 1, text, token.length);
}
