#include "base/cg-error.h"
#include "formats/jfr/cg-jfr-chunk-private.h"

#include <glib/gi18n.h>

#define HEADER_BYTES 68
#define HAS_VARINTS 1
#define METADATA_RECORD 0
#define CHECKPOINT_RECORD 1
/* The JDK's own values nest three deep. */
#define MAX_DEPTH 16

#define NULL_VALUE ((CgJfrValue){ CG_NONE, NULL, NULL })

static CgVarintReader
read_from (const CgJfrChunk *self, const guint8 *at)
{
  return (CgVarintReader){ at, self->end, FALSE };
}

static void
skip_bytes (CgVarintReader *reader, gsize length)
{
  reader->failed |= length > (gsize) (reader->end - reader->next);
  reader->next = reader->failed ? reader->end : reader->next + length;
}

/* Stack frames are most of a recording, so this finds the ends of integers eight bytes at a time.
 */
static void
skip_integers (CgVarintReader *reader, guint64 n_left)
{
  while (n_left > 0 && !reader->failed)
    {
      guint64 word = G_MAXUINT64, ends;

      if (n_left >= sizeof word && (gsize) (reader->end - reader->next) >= sizeof word)
        memcpy (&word, reader->next, sizeof word);
      ends = ~GUINT64_FROM_LE (word) & G_GUINT64_CONSTANT (0x8080808080808080);
      if (ends == 0)
        {
          cg_jfr_take_integer (reader);
          n_left--;
          continue;
        }
      n_left -= (ends >> 7) * G_GUINT64_CONSTANT (0x0101010101010101) >> 56;
      reader->next += sizeof word - (gsize) __builtin_clzll (ends) / 8;
    }
}

/* Returns FALSE for a structure, which it leaves alone. */
static inline gboolean
skip_primitive (CgVarintReader *reader, CgJfrEncoding encoding)
{
  guint64 key;

  if (encoding == CG_JFR_INTEGER)
    cg_jfr_take_integer (reader);
  else if (encoding == CG_JFR_STRING)
    cg_jfr_take_string (reader, NULL, &key);
  else if (encoding != CG_JFR_STRUCTURE)
    skip_bytes (reader, encoding == CG_JFR_BYTE ? 1 : encoding == CG_JFR_FLOAT ? 4 : 8);
  return encoding != CG_JFR_STRUCTURE;
}

/* Steps over the values of @n_fields fields. Every value that is not a structure takes a byte or
 * more, and empty structures are refused, so the work is bounded by the bytes. */
static void
skip_fields (const CgJfrChunk *self, CgVarintReader *reader, const CgJfrField *first, CgId n_fields)
{
  struct
  {
    const CgJfrField *next, *end; /* the fields that have not been started */
    gsize n_left;                 /* elements of the one before them */
  } levels[MAX_DEPTH], *level = levels;

  level->next = first, level->end = first + n_fields, level->n_left = 0;
  while (!reader->failed && (level > levels || level->n_left > 0 || level->next < level->end))
    {
      const CgJfrField *field;
      const CgJfrType *type;

      if (level->n_left == 0)
        {
          if (level->next == level->end)
            level--;
          else
            level->n_left = (level->next++)->is_array ? cg_jfr_take_count (reader) : 1;
          continue;
        }
      level->n_left--;
      field = level->next - 1;
      type = field->type != CG_NONE ? &self->types.items[field->type] : NULL;
      if (field->is_pooled)
        cg_jfr_take_integer (reader);
      else if (type != NULL && skip_primitive (reader, type->encoding))
        continue;
      else if (type != NULL && type->is_integers)
        {
          skip_integers (reader, (level->n_left + 1) * (guint64) type->n_fields);
          level->n_left = 0;
        }
      else if (type == NULL || type->n_fields == 0 || level == &levels[MAX_DEPTH - 1])
        reader->failed = TRUE;
      else
        {
          level++;
          level->next = self->fields.items + type->first_field;
          level->end = level->next + type->n_fields, level->n_left = 0;
        }
    }
}

/* By value, so that the caller's reader can stay in registers. */
static CgVarintReader
skip_field (const CgJfrChunk *self, CgVarintReader reader, const CgJfrField *field)
{
  skip_fields (self, &reader, field, 1);
  return reader;
}

static gboolean
match_constant (gconstpointer table, CgId row, gconstpointer data)
{
  const CgJfrConstant *a = (const CgJfrConstant *) table + row, *b = data;

  return a->key == b->key && a->type == b->type;
}

CgJfrValue
cg_jfr_look_up (const CgJfrChunk *self, CgId type, guint64 key)
{
  const CgId row =
      cg_index_find (&self->constant_index, cg_hash_words (key, type), match_constant,
                     self->constants.items, &(CgJfrConstant){ .type = type, .key = key });

  return row != CG_NONE
             ? (CgJfrValue){ type, self->constants.items[row].at, &self->constants.items[row] }
             : NULL_VALUE;
}

static gboolean
read_checkpoint (CgJfrChunk *self, CgVarintReader body)
{
  for (int skipped = 0; skipped < 3; skipped++)
    cg_jfr_take_integer (&body);
  skip_bytes (&body, 1);
  for (gsize n_pools = cg_jfr_take_count (&body); n_pools > 0 && !body.failed; n_pools--)
    {
      const CgId type = cg_jfr_find_type_by_id (self, cg_jfr_take_integer (&body));

      for (gsize n_left = cg_jfr_take_count (&body); n_left > 0 && !body.failed; n_left--)
        {
          const guint64 key = cg_jfr_take_integer (&body);
          const CgJfrConstant constant = { type, key, body.next, CG_NONE };

          body = skip_field (self, body, &(CgJfrField){ .type = type });
          if (body.failed || cg_jfr_look_up (self, type, key).constant != NULL)
            continue;
          cg_index_insert (&self->constant_index, cg_hash_words (key, type),
                           (CgId) self->constants.length);
          cg_vector_push (&self->constants, constant);
        }
    }
  return !body.failed;
}

/* FALSE at the end, and at a record that is not whole. */
static inline gboolean
next_record (const CgJfrChunk *self, const guint8 **next, guint64 *type_id, CgVarintReader *body)
{
  guint64 size;

  *body = read_from (self, *next);
  size = cg_jfr_take_integer (body);
  *type_id = cg_jfr_take_integer (body);
  if (body->failed || size > (guint64) (self->end - *next) || *next + size < body->next)
    return FALSE;
  body->end = *next += size;
  return TRUE;
}

static guint64
get_big_endian (const guint8 *at, gsize width)
{
  guint64 value = 0;

  for (gsize i = 0; i < width; i++)
    value = value << 8 | at[i];
  return value;
}

static gboolean
read_header (CgJfrChunk *self, const guint8 *bytes, gsize length, GError **error)
{
  guint64 size, frequency;

  if (length < HEADER_BYTES || memcmp (bytes, CG_JFR_MAGIC, sizeof CG_JFR_MAGIC) != 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("A chunk's header is damaged"));
      return FALSE;
    }
  if (get_big_endian (bytes + 4, 2) != 2 || !(bytes[67] & HAS_VARINTS))
    {
      g_set_error (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                   _ ("This Java recording has the layout %u.%u. Callgaze reads layout 2 with "
                      "compressed integers, which OpenJDK 11 and later write."),
                   (guint) get_big_endian (bytes + 4, 2), (guint) get_big_endian (bytes + 6, 2));
      return FALSE;
    }
  size = get_big_endian (bytes + 8, 8);
  frequency = get_big_endian (bytes + 56, 8);
  self->is_whole = size >= HEADER_BYTES && size <= length && bytes[64] == 0;
  self->size = size >= HEADER_BYTES && size <= length ? size : length;
  self->records = bytes + HEADER_BYTES;
  self->end = bytes + self->size;
  self->start = cg_time_clamp ((CgTime) get_big_endian (bytes + 32, 8));
  self->start_ticks = get_big_endian (bytes + 48, 8);
  self->tick_length = CG_TIME_PER_SECOND / (double) MAX (frequency, 1);
  return TRUE;
}

/* The header points to the metadata and checkpoints, but in a chunk that is cut short it points
 * past the end. Walking the records finds them either way. */
gboolean
cg_jfr_chunk_open (CgJfrChunk *self, const guint8 *bytes, gsize length, GError **error)
{
  CgVarintReader body, metadata = { NULL, NULL, TRUE };
  const guint8 *next;
  guint64 type_id;

  self->constants.length = 0;
  cg_index_clear (&self->constant_index);
  if (!read_header (self, bytes, length, error))
    return FALSE;
  for (next = self->records; next_record (self, &next, &type_id, &body);)
    if (type_id == METADATA_RECORD)
      metadata = body;
  self->is_whole &= next == self->end;
  self->end = next;
  if (metadata.failed || !cg_jfr_read_metadata (self, metadata))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                           _ ("A chunk is damaged or ends before the description of its events"));
      return FALSE;
    }
  for (next = self->records; next_record (self, &next, &type_id, &body);)
    if (type_id == CHECKPOINT_RECORD)
      self->is_whole &= read_checkpoint (self, body);
  return TRUE;
}

void
cg_jfr_chunk_clear (CgJfrChunk *self)
{
  cg_jfr_clear_metadata (self);
  cg_vector_clear (&self->constants);
  cg_index_clear (&self->constant_index);
}

gboolean
cg_jfr_next_event (const CgJfrChunk *self, const guint8 **next, CgJfrValue *event)
{
  CgVarintReader body;
  guint64 type_id;

  while (next_record (self, next, &type_id, &body))
    if (type_id > CHECKPOINT_RECORD)
      {
        *event = (CgJfrValue){ cg_jfr_find_type_by_id (self, type_id), body.next, NULL };
        return TRUE;
      }
  return FALSE;
}

static CgId
find_field (const CgJfrChunk *self, CgId type, const char *name, gboolean is_array)
{
  for (CgId i = 0; type != CG_NONE && i < self->types.items[type].n_fields; i++)
    {
      const CgJfrField *field = &self->fields.items[self->types.items[type].first_field + i];

      if (*field->name == *name && field->is_array == is_array && g_str_equal (field->name, name))
        return i;
    }
  return CG_NONE;
}

CgJfrValue
cg_jfr_get (const CgJfrChunk *self, CgJfrValue owner, const char *field, guint64 *n_elements)
{
  const CgId position = find_field (self, owner.type, field, n_elements != NULL);
  CgVarintReader reader = read_from (self, owner.at);
  const CgJfrField *found;

  if (position == CG_NONE)
    return NULL_VALUE;
  found = &self->fields.items[self->types.items[owner.type].first_field + position];
  skip_fields (self, &reader, found - position, position);
  if (n_elements != NULL)
    *n_elements = cg_jfr_take_count (&reader);
  if (reader.failed)
    return NULL_VALUE;
  return found->is_pooled ? cg_jfr_look_up (self, found->type, cg_jfr_take_integer (&reader))
                          : (CgJfrValue){ found->type, reader.next, NULL };
}

CgId
cg_jfr_get_frames (const CgJfrChunk *self, CgJfrValue trace, CgJfrFrames *frames)
{
  guint64 n_frames = 0;
  const CgJfrValue first = cg_jfr_get (self, trace, "frames", &n_frames);
  const CgId method = find_field (self, first.type, "method", FALSE);
  const CgId line = find_field (self, first.type, "lineNumber", FALSE);
  CgVarintReader reader = read_from (self, first.at);
  const CgJfrField *fields;
  CgJfrType type;

  frames->length = 0;
  if (method == CG_NONE)
    return CG_NONE;
  type = self->types.items[first.type];
  fields = self->fields.items + type.first_field;
  for (; fields[method].is_pooled && n_frames > 0 && !reader.failed; n_frames--)
    {
      CgJfrFrame frame = { 0 };

      for (CgId i = 0; i < type.n_fields; i++)
        if (i == method)
          frame.method = cg_jfr_take_integer (&reader);
        else if (i == line)
          frame.line = (gint32) cg_jfr_take_integer (&reader);
        else if (type.is_integers)
          cg_jfr_take_integer (&reader);
        else
          reader = skip_field (self, reader, fields + i);
      cg_vector_push (frames, frame);
    }
  return fields[method].type;
}

gint64
cg_jfr_get_integer (const CgJfrChunk *self, CgJfrValue owner, const char *field)
{
  const CgJfrValue value = cg_jfr_get (self, owner, field, NULL);
  CgVarintReader reader = read_from (self, value.at);

  return value.type != CG_NONE ? (gint64) cg_jfr_take_integer (&reader) : 0;
}

char *
cg_jfr_dup_string (const CgJfrChunk *self, CgJfrValue owner, const char *field)
{
  CgJfrValue value = cg_jfr_get (self, owner, field, NULL);
  GString *text = g_string_new (NULL);

  if (value.type != self->string_type)
    value = cg_jfr_get (self, value, "string", NULL);
  /* The string, or its key and then the string. */
  for (int step = 0; step < 2 && value.type != CG_NONE && value.type == self->string_type; step++)
    {
      CgVarintReader reader = read_from (self, value.at);
      guint64 key;

      value = cg_jfr_take_string (&reader, text, &key) ? cg_jfr_look_up (self, value.type, key)
                                                       : NULL_VALUE;
    }
  return g_string_free (text, FALSE);
}
