#include "formats/io/cg-json-relay.h"

static void
tell_listeners (const CgByteVector *batch, gpointer data)
{
  const CgJsonListener *listeners = data;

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
}

void
cg_json_relay_init (CgRelay *self, const CgJsonListener *listeners)
{
  cg_relay_init (self, tell_listeners, (gpointer) listeners);
}
