/* Streams JSON through tables of routes, which name the stops in it that a reader wants. All else
 * is skipped, and nothing is kept. Listeners hear their tokens in the order of the text, one at a
 * time, but perhaps on another thread, which has ended when the stream returns. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/io/cg-decimal.h"
#include "formats/io/cg-json-listener.h"

/* Text that is damaged or cut short is read as far as it goes, with a warning; what was open then
 * never closes. An outermost array may lack its end without one. What cg-json-mender.h can mend
 * only gets a warning. */
gboolean cg_json_stream (const CgReading *reading, const CgJsonListener *listeners,
                         gsize n_listeners, GError **error);

/* The text of a string or a number, and for anything else an empty one. */
static inline CgSpan
cg_json_get_text (const CgJsonValue *value)
{
  const gboolean has_text = value->token == CG_JSON_STRING || value->token == CG_JSON_NUMBER;

  return (CgSpan){ value->text.start, has_text ? value->text.end : value->text.start };
}

/* A number, or one in a string, times @factor as in cg_decimal_multiply(). Anything else gives
 * CG_COST_UNKNOWN. */
static inline CgCost
cg_json_get_multiple (const CgJsonValue *value, gint32 factor)
{
  CgDecimal number;

  return cg_decimal_parse (value->text, &number) ? cg_decimal_multiply (number, factor)
                                                 : CG_COST_UNKNOWN;
}
