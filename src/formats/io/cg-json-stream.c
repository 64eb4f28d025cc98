#include "formats/io/cg-json-stream.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/io/cg-json-relay.h"

#include <glib/gi18n.h>
#include <yajl/yajl_parse.h>

#define MAX_NUMBER_BYTES 64
#define N_BUCKETS 32

typedef struct Step Step;
struct Step
{
  const char *key;
  gsize key_length;
  guint stop;
  const CgJsonListener *listener;
  const Step *sibling;
};

typedef struct
{
  const Step *step; /* NULL where nobody listens */
  gboolean is_array;
} Level;

typedef struct
{
  const Step *members[CG_JSON_MAX_STOPS][N_BUCKETS]; /* for each stop, chains by key */
  const Step *elements[CG_JSON_MAX_STOPS];
  CG_VECTOR (Level) levels;
  const Step *next; /* for the value that is to come */
  gboolean has_advanced;
  gsize max_depth;
  CgJsonRelay relay;
} Stream;

static inline int
emit (Stream *self, const Step *step, CgJsonToken token, const char *text, gsize length)
{
  self->has_advanced = TRUE;
  if (step != NULL && step->listener != NULL)
    cg_json_relay_add (
        &self->relay,
        (CgRelayedToken){ step->listener, (guint32) length, (guint16) step->stop, (guint16) token },
        text);
  return TRUE;
}

static int
on_null (void *data)
{
  return emit (data, NULL, CG_JSON_NUMBER, "", 0);
}

static int
on_boolean (void *data, int value)
{
  return on_null (data);
}

static int
on_number (void *data, const char *text, size_t length)
{
  return emit (data, ((Stream *) data)->next, CG_JSON_NUMBER, text, length);
}

static int
on_string (void *data, const unsigned char *text, size_t length)
{
  return emit (data, ((Stream *) data)->next, CG_JSON_STRING, (const char *) text, length);
}

static inline gsize
get_bucket (const char *key, gsize length)
{
  return length > 0 ? ((guint8) *key + 5 * length) % N_BUCKETS : 0;
}

static inline gboolean
has_key (const Step *step, const char *key, gsize length)
{
  gsize n_same = 0;

  while (step->key_length == length && n_same < length && step->key[n_same] == key[n_same])
    n_same++;
  return n_same == step->key_length;
}

static int
on_key (void *data, const unsigned char *key, size_t length)
{
  Stream *self = data;
  const Step *step = cg_vector_last (&self->levels).step;

  step = step != NULL ? self->members[step->stop][get_bucket ((const char *) key, length)] : NULL;
  while (step != NULL && !has_key (step, (const char *) key, length))
    step = step->sibling;
  self->next = step;
  return TRUE;
}

static inline void
expect_element (Stream *self)
{
  const Level *level = &cg_vector_last (&self->levels);

  self->next = level->is_array && level->step != NULL ? self->elements[level->step->stop] : NULL;
}

static inline int
open_level (Stream *self, gboolean is_array)
{
  emit (self, self->next, CG_JSON_OPEN, "", 0);
  cg_vector_push (&self->levels, ((Level){ self->next, is_array }));
  expect_element (self);
  return self->levels.length <= self->max_depth;
}

static int
on_object (void *data)
{
  return open_level (data, FALSE);
}

static int
on_array (void *data)
{
  return open_level (data, TRUE);
}

static int
on_end (void *data)
{
  Stream *self = data;

  emit (self, self->levels.items[--self->levels.length].step, CG_JSON_CLOSE, "", 0);
  if (self->levels.length > 0)
    expect_element (self);
  return TRUE;
}

/* Returns the steps, which the stream borrows. */
static GPtrArray *
link_routes (Stream *self, const CgJsonListener *listeners, gsize n_listeners)
{
  GPtrArray *steps = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < n_listeners; i++)
    for (const CgJsonRoute *route = listeners[i].routes; route->stop != 0; route++)
      {
        const Step **first =
            route->key != NULL
                ? &self->members[route->parent][get_bucket (route->key, strlen (route->key))]
                : &self->elements[route->parent];
        Step *step = g_new (Step, 1);

        *step = (Step){ route->key, route->key != NULL ? strlen (route->key) : 0,
                        (guint) route->stop, &listeners[i], *first };
        g_ptr_array_add (steps, step);
        *first = step;
      }
  return steps;
}

static void
parse (Stream *self, yajl_handle parser, CgInput *input, GError **error)
{
  guint64 offset = 0, n_idle_bytes = 0;
  const char *bytes;
  gsize length;

  while (cg_input_read (input, &bytes, &length, error))
    {
      if (length == 0)
        {
          if (self->levels.length > 1
              || (self->levels.length == 1 && !self->levels.items[0].is_array))
            g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("The file is cut short"));
          return;
        }
      self->has_advanced = FALSE;
      if (yajl_parse (parser, (const guint8 *) bytes, length) != yajl_status_ok)
        {
          g_autofree char *stop =
              g_strdup_printf ("%" G_GUINT64_FORMAT, offset + yajl_get_bytes_consumed (parser));

          if (cg_limit_check (CG_LIMIT_NESTING, self->levels.length, error))
            g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The text is not valid JSON at byte %s"), stop);
          return;
        }
      cg_json_relay_send (&self->relay);
      offset += length;
      n_idle_bytes = self->has_advanced ? 0 : n_idle_bytes + length;
      if (!cg_limit_check (CG_LIMIT_TOKEN_BYTES, n_idle_bytes, error))
        return;
    }
}

gboolean
cg_json_stream (const CgReading *reading, const CgJsonListener *listeners, gsize n_listeners,
                GError **error)
{
  static const yajl_callbacks callbacks = { on_null,   on_boolean, NULL,      NULL,
                                            on_number, on_string,  on_object, on_key,
                                            on_end,    on_array,   on_end };
  static const Step root = { 0 };
  Stream self = { .next = &root, .max_depth = cg_limit_get (CG_LIMIT_NESTING) };
  g_autoptr (GPtrArray) steps = link_routes (&self, listeners, n_listeners);
  yajl_handle parser = yajl_alloc (&callbacks, NULL, &self);
  GError *failure = NULL;

  /* Names are kept as the bytes that they are. */
  yajl_config (parser, yajl_dont_validate_strings, 1);
  cg_json_relay_init (&self.relay);
  parse (&self, parser, reading->input, &failure);
  cg_json_relay_finish (&self.relay);
  yajl_free (parser);
  cg_vector_clear (&self.levels);
  return cg_reading_forgive (reading, failure, 0, error);
}

double
cg_json_scan_double (CgSpan number)
{
  char text[MAX_NUMBER_BYTES] = { 0 };

  memcpy (text, number.start, MIN (cg_span_length (number), sizeof text - 1));
  return g_ascii_strtod (text, NULL);
}

CgCost
cg_json_scan_integer (CgSpan number, int shift)
{
  const gboolean is_negative = cg_span_starts_with (number, "-");
  const char *p = number.start + is_negative;
  CgCost value = 0, factor = 1;
  gboolean has_fraction;

  for (; p < number.end && cg_is_digit (*p); p++)
    value = G_LIKELY (value < CG_COST_MAX / 10) ? value * 10 + (*p - '0') : CG_COST_MAX;
  has_fraction = p < number.end && *p == '.';
  for (p += has_fraction; shift > 0; shift--, factor *= 10)
    {
      const int digit = has_fraction && p < number.end && cg_is_digit (*p) ? *p++ - '0' : 0;

      value = G_LIKELY (value < CG_COST_MAX / 10) ? value * 10 + digit : CG_COST_MAX;
    }
  value = cg_cost_add (value, p < number.end && *p >= '5' && *p <= '9');
  while (p < number.end && cg_is_digit (*p))
    p++;
  if (p < number.end)
    return cg_cost_scale (factor, cg_json_scan_double (number));
  return is_negative ? -value : value;
}
