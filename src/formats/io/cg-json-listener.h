/* What a reader of streamed JSON declares and hears: its routes, and the values at their stops. */
#pragma once

#include "formats/io/cg-scan.h"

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
