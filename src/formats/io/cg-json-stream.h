/* Streams JSON through tables of routes, which name the stops in it that a reader wants. All else
 * is skipped, and nothing is kept. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/io/cg-scan.h"

typedef enum
{
  CG_JSON_OPEN, /* of an object or an array */
  CG_JSON_CLOSE,
  CG_JSON_STRING,
  CG_JSON_NUMBER,
} CgJsonToken;

/* Stops are numbers below this, and 0 is the whole text. */
#define CG_JSON_MAX_STOPS 64

typedef struct
{
  gsize parent;
  const char *key; /* NULL for each element of an array */
  gsize stop;
} CgJsonRoute;

typedef struct
{
  const CgJsonRoute *routes; /* up to one whose stop is 0 */
  /* @text is lent, and empty for an object or an array. It may be called on another thread. */
  void (*take) (gpointer data, guint stop, CgJsonToken token, CgSpan text);
  gpointer data;
} CgJsonListener;

/* Text that is damaged or cut short is read as far as it goes, with a warning; what was open then
 * never closes. An outermost array may lack its end without one. */
gboolean cg_json_stream (const CgReading *reading, const CgJsonListener *listeners,
                         gsize n_listeners, GError **error);

/* A number times 10 to the power of @shift, rounded, and exact where a double would not be. It
 * stops at ±CG_COST_MAX. */
CgCost cg_json_scan_integer (CgSpan number, int shift);
double cg_json_scan_double (CgSpan number);
