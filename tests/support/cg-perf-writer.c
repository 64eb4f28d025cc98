#include "cg-perf-writer.h"

#include <linux/perf_event.h>
#include <string.h>

#define HEADER_BYTES 104
#define TEXT_BYTES 64
#define FEATURES (1 << 6 | 1 << 12)

static void
put (GByteArray *bytes, CgWords words)
{
  g_byte_array_append (bytes, (const guint8 *) words.words, words.length * sizeof (guint64));
}

static void
put_text (GByteArray *bytes, const char *text, gsize size)
{
  g_autofree char *padded = g_malloc0 (size);

  g_strlcpy (padded, text, size);
  g_byte_array_append (bytes, (const guint8 *) padded, size);
}

static guint64
pair (guint32 first, guint32 second)
{
  return (guint64) second << 32 | first;
}

void
cg_perf_writer_init (CgPerfWriter *self, const char *architecture)
{
  *self = (CgPerfWriter){ g_byte_array_new (), g_byte_array_new (), g_byte_array_new (),
                          .architecture = architecture };
}

void
cg_perf_writer_clear (CgPerfWriter *self)
{
  g_byte_array_unref (self->records);
  g_byte_array_unref (self->attributes);
  g_byte_array_unref (self->names);
}

/* The id of each event is a word after the header. */
void
cg_perf_writer_add_event (CgPerfWriter *self, const char *name)
{
  const struct perf_event_attr attribute = {
    .type = PERF_TYPE_RAW,
    .size = sizeof attribute,
    .sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME
                   | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN
                   | (self->registers != 0 ? PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER : 0),
    .sample_id_all = 1,
    .sample_regs_user = self->registers,
  };

  g_byte_array_append (self->attributes, (const guint8 *) &attribute, sizeof attribute);
  put (self->attributes, CG_WORDS (HEADER_BYTES + 8 * self->n_events, 8));
  self->n_events++;
  put (self->names, CG_WORDS (pair (0, TEXT_BYTES)));
  put_text (self->names, name, TEXT_BYTES);
}

static void
put_head (CgPerfWriter *self, guint type, guint misc, gsize body_bytes)
{
  put (self->records, CG_WORDS (pair (type, misc | (body_bytes + 8) << 16)));
}

void
cg_perf_write_record (CgPerfWriter *self, guint type, guint misc, guint32 thread, guint64 time,
                      CgWords words, const char *text)
{
  const gsize text_bytes = text != NULL ? strlen (text) / 8 * 8 + 8 : 0;

  put_head (self, type, misc, (words.length + 3) * 8 + text_bytes);
  put (self->records, words);
  if (text != NULL)
    put_text (self->records, text, text_bytes);
  put (self->records, CG_WORDS (pair (thread, thread), time, 1));
}

void
cg_perf_write_mapping (CgPerfWriter *self, guint32 process, guint64 time, guint64 start,
                       guint64 size, const char *path)
{
  cg_perf_write_record (self, PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER, process, time,
                        CG_WORDS (pair (process, process), start, size, 0, 0, 0, 0, 0), path);
}

void
cg_perf_write_sample (CgPerfWriter *self, guint event, guint32 thread, guint64 time, guint64 period,
                      CgWords chain, const CgWords *tail)
{
  put_head (self, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER,
            (7 + chain.length + (tail != NULL ? tail->length : 0)) * 8);
  put (self->records, CG_WORDS (event, chain.words[0], pair (thread, thread), time, period,
                                chain.length + 1, PERF_CONTEXT_USER));
  put (self->records, chain);
  if (tail != NULL)
    put (self->records, *tail);
}

GBytes *
cg_perf_writer_finish (const CgPerfWriter *self)
{
  GByteArray *file = g_byte_array_new ();
  const guint64 attributes = HEADER_BYTES + 8 * self->n_events;
  const guint64 records = attributes + self->attributes->len;
  const guint64 features = records + self->records->len + 2 * 16;
  const guint32 text_bytes = TEXT_BYTES;

  g_byte_array_append (file, (const guint8 *) "PERFILE2", 8);
  put (file,
       CG_WORDS (HEADER_BYTES, self->attributes->len / self->n_events, attributes,
                 self->attributes->len, records, self->records->len, 0, 0, FEATURES, 0, 0, 0));
  for (guint id = 1; id <= self->n_events; id++)
    put (file, CG_WORDS (id));
  g_byte_array_append (file, self->attributes->data, self->attributes->len);
  g_byte_array_append (file, self->records->data, self->records->len);
  put (file, CG_WORDS (features, 4 + TEXT_BYTES, features + 4 + TEXT_BYTES, 8 + self->names->len));
  g_byte_array_append (file, (const guint8 *) &text_bytes, 4);
  put_text (file, self->architecture, TEXT_BYTES);
  put (file, CG_WORDS (pair (self->n_events, 0)));
  g_byte_array_append (file, self->names->data, self->names->len);
  return g_byte_array_free_to_bytes (file);
}
