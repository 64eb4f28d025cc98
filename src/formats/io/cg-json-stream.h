/* Streams JSON through tables of routes, which name the stops in it that a reader wants. All else
 * is skipped, and nothing is kept. Listeners hear their tokens in the order of the text, one at a
 * time, but perhaps on another thread, which has ended when the stream returns. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/io/cg-decimal.h"

typedef enum
{
  CG_JSON_OPEN, /* of an object or an array; its text is the bracket, as is that of the next */
  CG_JSON_CLOSE,
  CG_JSON_KEY, /* of a member that took the route for any key, just before its value */
  CG_JSON_STRING,
  CG_JSON_NUMBER,
  CG_JSON_BOOLEAN,
  CG_JSON_NULL, /* also NaN and infinity; its text is empty */
} CgJsonToken;

/* Stops are numbers below this, and 0 is the whole text. */
#define CG_JSON_MAX_STOPS 160

/* Added to a route's stop, it makes the text of CG_JSON_CLOSE the JSON of the whole value, up to
 * CG_JSON_MAX_TEXT_BYTES. No such stop may lie inside another. */
#define CG_JSON_WITH_TEXT 0x100
#define CG_JSON_MAX_TEXT_BYTES 2048

/* In place of a key: each member that has no route of its own, and those elements of an array that
 * are objects. The second goes before a route for each element. */
extern const char cg_json_any_key[];
extern const char cg_json_each_object[];

typedef struct
{
  gsize parent;
  const char *key; /* NULL for each element of an array */
  gsize stop;
} CgJsonRoute;

typedef struct
{
  guint stop;
  CgJsonToken token;
  CgSpan text;  /* lent */
  guint32 line; /* of the last opening bracket */
} CgJsonValue;

typedef struct
{
  const CgJsonRoute *routes; /* up to one whose stop is 0 */
  void (*take) (gpointer data, const CgJsonValue *value);
  gpointer data;
} CgJsonListener;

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
