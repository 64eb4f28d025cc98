/* yajl stops for good at a fault, and mending costs time that valid text should not pay. So the
 * stream remembers where its last token ended. At the first fault it gives a new parser brackets
 * that put it in the same state, and from that place on the text goes through the mender. */
#include "formats/io/cg-json-stream.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/io/cg-json-mender.h"
#include "formats/io/cg-json-relay.h"

#include <glib/gi18n.h>
#include <yajl/yajl_parse.h>

#define N_BUCKETS 32

const char cg_json_any_key[] = "*";
const char cg_json_each_object[] = "{}";

typedef struct Step Step;
struct Step
{
  const char *key;
  gsize key_length;
  guint8 stop;
  guint8 listener;
  gboolean has_text;
  const Step *sibling;
};

/* The ways on from a stop. */
typedef struct
{
  const Step *members[N_BUCKETS]; /* chains by key */
  const Step *other_members;
  const Step *elements;
  const Step *objects;
} Ways;

typedef struct
{
  const Step *step; /* NULL where nobody listens */
  gboolean is_array;
} Level;

typedef struct
{
  Ways ways[CG_JSON_MAX_STOPS];
  CG_VECTOR (Level) levels;
  const Step *next; /* for the value that is to come */
  gsize max_depth;
  CgRelay relay;

  yajl_handle parser;
  yajl_callbacks callbacks;
  CgJsonMender *mender; /* NULL until a fault */
  CgSpan block;         /* that the parser is in */
  guint64 offset;       /* of the block */
  guint64 line;         /* at `counted`, a place in the block */
  const char *counted;
  CgJsonToken last_token;
  gsize token_end; /* in the block; 0 if no token has ended in it */
  GString *unused; /* what earlier blocks held after the last token */

  GString *kept;     /* of a value that is wanted with its text: what earlier blocks held of it */
  gssize kept_start; /* where it goes on in the block, or one of these */
} Stream;

#define NOT_KEEPING (-1)
#define IN_UNUSED (-2)

static const Step root = { 0 };

static inline void
count_lines (Stream *self, const char *end)
{
  for (const char *p = self->counted; (p = memchr (p, '\n', (gsize) (end - p))) != NULL; p++)
    self->line++;
  self->counted = end;
}

static inline int
emit (Stream *self, const Step *step, CgJsonToken token, const char *text, gsize length)
{
  self->last_token = token;
  self->token_end = yajl_get_bytes_consumed (self->parser);
  if (step == NULL || step == &root)
    return TRUE;
  if (token == CG_JSON_OPEN)
    count_lines (self, self->block.start + self->token_end);
  cg_json_relay_add (&self->relay,
                     (CgRelayedToken){ (guint32) length, (guint32) MIN (self->line, G_MAXUINT32),
                                       step->listener, step->stop, (guint8) token },
                     text);
  return TRUE;
}

static void
keep (Stream *self, const char *text, gsize length)
{
  g_string_append_len (self->kept, text,
                       (gssize) MIN (length, CG_JSON_MAX_TEXT_BYTES - self->kept->len));
}

/* Adds what has been parsed of the value that is wanted with its text. */
static void
keep_up_to (Stream *self, gsize end)
{
  const gsize start = (gsize) MAX (self->kept_start, 0);

  if (self->kept_start == IN_UNUSED)
    keep (self, self->unused->str, self->unused->len);
  keep (self, self->block.start + start, end - start);
  self->kept_start = IN_UNUSED;
}

static CgSpan
take_kept_text (Stream *self)
{
  const gsize end = yajl_get_bytes_consumed (self->parser);
  CgSpan text;

  if (self->kept_start == IN_UNUSED)
    {
      keep_up_to (self, end);
      text = (CgSpan){ self->kept->str, self->kept->str + self->kept->len };
    }
  else
    text = (CgSpan){ self->block.start + self->kept_start,
                     self->block.start
                         + MIN (end, (gsize) self->kept_start + CG_JSON_MAX_TEXT_BYTES) };
  self->kept_start = NOT_KEEPING;
  return text;
}

static int
on_null (void *data)
{
  return emit (data, ((Stream *) data)->next, CG_JSON_NULL, "", 0);
}

static int
on_boolean (void *data, int value)
{
  const char *text = value ? "true" : "false";

  return emit (data, ((Stream *) data)->next, CG_JSON_BOOLEAN, text, strlen (text));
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
  if (step->key_length != length)
    return FALSE;
  for (gsize i = 0; i < length; i++)
    if (step->key[i] != key[i])
      return FALSE;
  return TRUE;
}

static int
on_key (void *data, const unsigned char *bytes, size_t length)
{
  Stream *self = data;
  const char *key = (const char *) bytes;
  const Step *parent = cg_vector_last (&self->levels).step;
  const Step *step =
      parent != NULL ? self->ways[parent->stop].members[get_bucket (key, length)] : NULL;
  const Step *other;

  while (step != NULL && !has_key (step, key, length))
    step = step->sibling;
  other = step == NULL && parent != NULL ? self->ways[parent->stop].other_members : NULL;
  self->next = step != NULL ? step : other;
  /* A key that nobody hears can be parsed again, so its end need not be remembered. */
  return other == NULL || emit (self, other, CG_JSON_KEY, key, length);
}

/* NULL unless the stream is in an array that somebody listens to. */
static inline const Ways *
get_ways_in_array (const Stream *self)
{
  const Level *level = self->levels.length > 0 ? &cg_vector_last (&self->levels) : NULL;

  return level != NULL && level->is_array && level->step != NULL ? &self->ways[level->step->stop]
                                                                 : NULL;
}

static inline void
expect_element (Stream *self)
{
  const Ways *ways = get_ways_in_array (self);

  self->next = ways != NULL ? ways->elements : NULL;
}

static inline int
open_level (Stream *self, const Step *step, gboolean is_array)
{
  emit (self, step, CG_JSON_OPEN, is_array ? "[" : "{", 1);
  if (step != NULL && step->has_text)
    self->kept_start = (gssize) self->token_end - 1;
  cg_vector_push (&self->levels, ((Level){ step, is_array }));
  expect_element (self);
  return self->levels.length <= self->max_depth;
}

static int
on_object (void *data)
{
  Stream *self = data;
  const Ways *ways = get_ways_in_array (self);

  return open_level (self, ways != NULL && ways->objects != NULL ? ways->objects : self->next,
                     FALSE);
}

static int
on_array (void *data)
{
  return open_level (data, ((Stream *) data)->next, TRUE);
}

static int
on_end (void *data)
{
  Stream *self = data;
  const Level level = self->levels.items[--self->levels.length];
  const CgSpan text = level.step != NULL && level.step->has_text
                          ? take_kept_text (self)
                          : cg_span_of (level.is_array ? "]" : "}");

  emit (self, level.step, CG_JSON_CLOSE, text.start, cg_span_length (text));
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
        Ways *ways = &self->ways[route->parent];
        const gsize length = route->key != NULL ? strlen (route->key) : 0;
        const Step **first = route->key == NULL                  ? &ways->elements
                             : route->key == cg_json_each_object ? &ways->objects
                             : route->key == cg_json_any_key
                                 ? &ways->other_members
                                 : &ways->members[get_bucket (route->key, length)];
        Step *step = g_new (Step, 1);

        *step = (Step){ route->key,
                        length,
                        (guint8) route->stop,
                        (guint8) i,
                        (route->stop & CG_JSON_WITH_TEXT) != 0,
                        *first };
        g_ptr_array_add (steps, step);
        *first = step;
      }
  return steps;
}

/* Makes a parser that stands where the last token ended. */
static void
start_parser (Stream *self)
{
  g_autoptr (GString) way = g_string_new (NULL);

  for (gsize i = 0; i < self->levels.length; i++)
    {
      const gboolean is_array = self->levels.items[i].is_array;

      if (i + 1 < self->levels.length)
        g_string_append (way, is_array ? "[" : "{\"\":");
      else if (self->last_token == CG_JSON_OPEN)
        g_string_append (way, is_array ? "[" : "{");
      else if (self->last_token == CG_JSON_KEY)
        g_string_append (way, "{\"\"");
      else
        g_string_append (way, is_array ? "[\"\"" : "{\"\":\"\"");
    }
  g_clear_pointer (&self->parser, yajl_free);
  self->callbacks = (yajl_callbacks){ NULL };
  self->parser = yajl_alloc (&self->callbacks, NULL, self);
  /* Names are kept as the bytes that they are. */
  yajl_config (self->parser, yajl_dont_validate_strings, 1);
  yajl_parse (self->parser, (const guint8 *) way->str, way->len);
  self->callbacks = (yajl_callbacks){ on_null,   on_boolean, NULL,   NULL,     on_number, on_string,
                                      on_object, on_key,     on_end, on_array, on_end };
}

/* Either way, `unused` then holds what follows the last token, and `line` and `offset` are of where
 * the parser stopped. */
static gboolean
parse_block (Stream *self, CgSpan block)
{
  gboolean is_valid;
  const char *stop;

  self->block = block;
  self->counted = block.start;
  self->token_end = 0;
  is_valid = yajl_parse (self->parser, (const guint8 *) block.start, cg_span_length (block))
             == yajl_status_ok;
  stop = is_valid ? block.end
                  : CLAMP (block.start + yajl_get_bytes_consumed (self->parser), self->counted,
                           block.end);
  count_lines (self, stop);
  self->offset += (guint64) (stop - block.start);
  if (self->kept_start >= 0)
    g_string_truncate (self->kept, 0);
  if (self->kept_start != NOT_KEEPING && self->token_end > 0)
    keep_up_to (self, self->token_end);
  if (self->token_end > 0)
    g_string_truncate (self->unused, 0);
  g_string_append_len (self->unused, block.start + self->token_end,
                       (gssize) (cg_span_length (block) - self->token_end));
  self->block.start = stop;
  return is_valid;
}

/* Goes back to the last token, and parses what follows it once more. */
static gboolean
start_mending (Stream *self)
{
  const CgSpan unused = { self->unused->str, self->unused->str + self->unused->len };
  const gsize n_parsed = cg_span_length (unused) - cg_span_length (self->block);
  CgSpan mended;

  for (gsize i = 0; i < n_parsed; i++)
    self->line -= unused.start[i] == '\n';
  self->offset -= n_parsed;
  self->mender = cg_json_mender_new (self->line);
  mended = cg_json_mender_feed (self->mender, unused);
  g_string_truncate (self->unused, 0);
  start_parser (self);
  return parse_block (self, mended);
}

static gboolean
feed (Stream *self, CgSpan block)
{
  if (self->mender != NULL)
    return parse_block (self, cg_json_mender_feed (self->mender, block));
  return parse_block (self, block)
         || (self->levels.length > 0 && self->levels.length <= self->max_depth
             && start_mending (self));
}

static void
parse (Stream *self, CgInput *input, GError **error)
{
  guint64 n_idle_bytes = 0;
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
      if (!feed (self, (CgSpan){ bytes, bytes + length }))
        {
          g_autofree char *stop = g_strdup_printf ("%" G_GUINT64_FORMAT, self->offset);

          if (cg_limit_check (CG_LIMIT_NESTING, self->levels.length, error))
            g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The text is not valid JSON near byte %s"), stop);
          return;
        }
      cg_relay_send (&self->relay);
      n_idle_bytes = self->token_end > 0 ? 0 : n_idle_bytes + length;
      if (!cg_limit_check (CG_LIMIT_TOKEN_BYTES, n_idle_bytes, error))
        return;
    }
}

gboolean
cg_json_stream (const CgReading *reading, const CgJsonListener *listeners, gsize n_listeners,
                GError **error)
{
  g_autoptr (GString) unused = g_string_new (NULL);
  g_autoptr (GString) kept = g_string_new (NULL);
  Stream self = { .next = &root,
                  .max_depth = cg_limit_get (CG_LIMIT_NESTING),
                  .line = 1,
                  .unused = unused,
                  .kept = kept,
                  .kept_start = NOT_KEEPING };
  g_autoptr (GPtrArray) steps = link_routes (&self, listeners, n_listeners);
  GError *failure = NULL;

  start_parser (&self);
  cg_json_relay_init (&self.relay, listeners);
  parse (&self, reading->input, &failure);
  cg_relay_finish (&self.relay);
  if (self.mender != NULL)
    cg_json_mender_report (self.mender, reading->builder, self.line);
  g_clear_pointer (&self.mender, cg_json_mender_free);
  yajl_free (self.parser);
  cg_vector_clear (&self.levels);
  return cg_reading_forgive (reading, failure, self.line, error);
}
