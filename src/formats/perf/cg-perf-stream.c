#include "formats/perf/cg-perf-stream.h"

#include "base/cg-error.h"
#include "formats/perf/cg-perf-limits.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

/* Both hold the largest record. */
#define BATCH_BYTES ((gsize) 256 << 10)
#define SKIMMED_BATCH_BYTES ((gsize) 64 << 10)
/* Reading this much costs more than asking for the head of the next record. */
#define LARGE_SAMPLE_BYTES 4096
/* Below this, a file may have shrunk by any factor. */
#define BOMB_FROM ((guint64) 256 << 20)

struct _CgPerfStream
{
  char *folder; /* NULL unless it holds more files */
  guint n_files_done;
  guint64 n_bytes;
  guint64 n_bytes_done; /* of the files before this one */
  guint64 position;
  GError *damage;

  int descriptor; /* borrowed for the first file; -1 after the last */
  guint64 start;
  guint64 offset;
  guint64 end;

  gboolean skims;
  gboolean has_large_samples;
  guint64 n_skimmed;

  /* All compressed records of a file are one zstd stream, and a record may span two of them. */
  ZSTD_DStream *unpacker;
  CgByteVector packed;
  gsize n_packed_used;
  gboolean is_unpacking;
  CgByteVector partial_record;
};

static char *
dup_sibling_path (const CgPerfStream *self, guint number)
{
  return g_strdup_printf ("%s/data.%u", self->folder, number);
}

/* Returns FALSE if there is no such file. */
static gboolean
measure_sibling (const CgPerfStream *self, guint number, guint64 *size)
{
  g_autofree char *path = self->folder != NULL ? dup_sibling_path (self, number) : NULL;
  struct stat status;

  if (path == NULL || stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return FALSE;
  *size = (guint64) status.st_size;
  return TRUE;
}

static void
note_damage (CgPerfStream *self, const char *message)
{
  if (self->damage == NULL)
    self->damage = g_error_new_literal (CG_ERROR, CG_ERROR_DAMAGED, message);
}

/* The files are numbered from 0 without a gap. */
static void
measure_folder (CgPerfStream *self)
{
  guint number = 0;
  guint64 size;

  for (; measure_sibling (self, number, &size); number++)
    self->n_bytes += size;
  if (number == 0 || measure_sibling (self, number + 1, &size))
    note_damage (self, _ ("A file of the folder that “perf record --threads” wrote is missing"));
}

CgPerfStream *
cg_perf_stream_new (int descriptor, const char *folder, const CgPerfHeader *header, gboolean skims)
{
  CgPerfStream *self = g_new0 (CgPerfStream, 1);
  struct stat status;

  self->descriptor = descriptor;
  self->skims = skims;
  self->start = self->offset = header->data_start;
  self->end = fstat (descriptor, &status) == 0 ? (guint64) status.st_size : 0;
  self->end = MAX (MIN (self->end, header->data_end), self->start);
  self->n_bytes = self->end - self->start;
  if (header->is_folder)
    {
      self->folder = g_strdup (folder);
      measure_folder (self);
    }
  return self;
}

static void
close_file (CgPerfStream *self)
{
  if (self->n_files_done > 0 && self->descriptor >= 0)
    close (self->descriptor);
  g_clear_pointer (&self->unpacker, ZSTD_freeDStream);
  self->descriptor = -1;
  self->n_bytes_done += self->end - self->start;
  self->start = self->offset = self->end = 0;
  self->partial_record.length = 0;
}

void
cg_perf_stream_free (CgPerfStream *self)
{
  close_file (self);
  cg_vector_clear (&self->packed);
  cg_vector_clear (&self->partial_record);
  g_clear_error (&self->damage);
  g_free (self->folder);
  g_free (self);
}

static gboolean
fail_with_errno (GError **error)
{
  const int code = errno;

  g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (code),
               _ ("The recording cannot be read: %s"), g_strerror (code));
  return FALSE;
}

static gboolean
open_next_file (CgPerfStream *self, GError **error)
{
  g_autofree char *path = NULL;

  if (self->partial_record.length > 0)
    note_damage (self, _ ("The recording ends inside a record"));
  close_file (self);
  if (!measure_sibling (self, self->n_files_done++, &self->end))
    return TRUE;
  path = dup_sibling_path (self, self->n_files_done - 1);
  self->descriptor = open (path, O_RDONLY | O_CLOEXEC);
  return self->descriptor >= 0 || fail_with_errno (error);
}

static void
abandon_file (CgPerfStream *self, const char *reason)
{
  note_damage (self, reason);
  self->offset = self->end;
  self->is_unpacking = FALSE;
}

static void
unpack (CgPerfStream *self, CgPerfBatch *batch)
{
  ZSTD_inBuffer in = { self->packed.items, self->packed.length, self->n_packed_used };
  ZSTD_outBuffer out = { batch->buffer.items, BATCH_BYTES, self->partial_record.length };
  gboolean is_damaged = FALSE;
  CgPerfRecord record;
  CgPerfCursor rest;

  if (out.pos > 0)
    memcpy (out.dst, self->partial_record.items, out.pos);
  do
    is_damaged = ZSTD_isError (ZSTD_decompressStream (self->unpacker, &out, &in)) != 0;
  while (!is_damaged && out.pos < out.size && in.pos < in.size);
  self->n_packed_used = in.pos;
  self->is_unpacking = out.pos == out.size;
  rest = (CgPerfCursor){ batch->buffer.items, batch->buffer.items + out.pos, FALSE };
  while (cg_perf_take_record (&rest, &record))
    batch->records.end = rest.next;
  self->partial_record.length = 0;
  memcpy (cg_vector_extend (&self->partial_record, cg_perf_count_left (&rest)), rest.next,
          cg_perf_count_left (&rest));
  if (is_damaged || record.size < CG_PERF_RECORD_HEAD_BYTES)
    abandon_file (self, _ ("The compressed data of the recording is damaged"));
}

static gboolean
is_compressed (const CgPerfRecord *record)
{
  return record->type == CG_PERF_RECORD_COMPRESSED || record->type == CG_PERF_RECORD_COMPRESSED2;
}

/* Takes the compressed records that @window starts with. Rounds mean nothing here, as no record is
 * put in order before all are known. */
static void
gather_packed (CgPerfStream *self, CgPerfCursor window)
{
  CgPerfRecord record;

  self->packed.length = self->n_packed_used = 0;
  while (cg_perf_take_record (&window, &record)
         && (is_compressed (&record) || record.type == CG_PERF_RECORD_FINISHED_ROUND))
    {
      CgPerfCursor bytes = record.body;

      if (record.type == CG_PERF_RECORD_COMPRESSED2)
        bytes = cg_perf_take_cursor (&record.body, cg_perf_take_64 (&record.body));
      if (is_compressed (&record))
        memcpy (cg_vector_extend (&self->packed, cg_perf_count_left (&bytes)), bytes.next,
                cg_perf_count_left (&bytes));
      self->offset += record.size;
    }
  if (self->unpacker == NULL)
    self->unpacker = ZSTD_createDStream ();
  self->is_unpacking = TRUE;
}

/* Returns how many bytes follow the record without being part of it. */
static guint64
measure_attachment (CgPerfRecord record)
{
  if (record.type == CG_PERF_RECORD_TRACING_DATA)
    return ((guint64) cg_perf_take_32 (&record.body) + 7) / 8 * 8;
  return record.type == CG_PERF_RECORD_AUXTRACE ? cg_perf_take_64 (&record.body) : 0;
}

static gboolean
is_large_sample (const CgPerfRecord *record)
{
  return record->type == PERF_RECORD_SAMPLE && record->size >= LARGE_SAMPLE_BYTES;
}

/* Returns TRUE if it stopped only so that its caller can report progress. */
static gboolean
skim (CgPerfStream *self)
{
  guint8 head[CG_PERF_RECORD_HEAD_BYTES];
  CgPerfRecord record;

  for (guint i = 0; i < 1024; i++)
    {
      if (pread (self->descriptor, head, sizeof head, (off_t) self->offset) != sizeof head)
        return FALSE;
      cg_perf_take_record (&(CgPerfCursor){ head, head + sizeof head, FALSE }, &record);
      if (!is_large_sample (&record) || record.size > self->end - self->offset)
        return FALSE;
      self->offset += record.size;
      self->position += record.size;
      self->n_skimmed++;
    }
  return TRUE;
}

static gboolean
read_plain (CgPerfStream *self, CgPerfBatch *batch, GError **error)
{
  const gboolean is_skimming = self->skims && self->has_large_samples;
  CgPerfRecord record;
  CgPerfCursor rest;
  guint64 attachment = 0;
  gssize length;

  if (is_skimming && (skim (self) || self->offset == self->end))
    return TRUE;
  length = pread (self->descriptor, batch->buffer.items,
                  MIN (is_skimming ? SKIMMED_BATCH_BYTES : BATCH_BYTES, self->end - self->offset),
                  (off_t) self->offset);
  if (length < 0)
    return fail_with_errno (error);
  rest = (CgPerfCursor){ batch->buffer.items, batch->buffer.items + length, FALSE };
  self->has_large_samples = FALSE;
  while (attachment == 0 && cg_perf_take_record (&rest, &record) && !is_compressed (&record))
    {
      batch->records.end = rest.next;
      self->offset += record.size;
      self->has_large_samples |= is_large_sample (&record);
      attachment = measure_attachment (record);
    }
  if (attachment > self->end - self->offset)
    abandon_file (self, _ ("The recording ends inside a record"));
  else if (cg_perf_count_left (&batch->records) > 0)
    self->offset += attachment;
  else if (rest.next != batch->buffer.items)
    gather_packed (self, (CgPerfCursor){ batch->buffer.items, rest.end, FALSE });
  else
    abandon_file (self, record.size < CG_PERF_RECORD_HEAD_BYTES
                            ? _ ("A record of the recording is damaged")
                            : _ ("The recording ends inside a record"));
  return TRUE;
}

gboolean
cg_perf_stream_next (CgPerfStream *self, CgPerfBatch *batch, GError **error)
{
  gboolean is_read = TRUE;

  cg_vector_reserve (&batch->buffer, BATCH_BYTES);
  batch->records = (CgPerfCursor){ batch->buffer.items, batch->buffer.items, FALSE };
  if (self->descriptor < 0)
    return FALSE;
  if (self->is_unpacking)
    unpack (self, batch);
  else if (self->offset < self->end)
    is_read = read_plain (self, batch, error);
  else
    is_read = open_next_file (self, error);
  batch->position = self->position;
  self->position += cg_perf_count_left (&batch->records);
  return is_read
         && (self->position < BOMB_FROM
             || cg_perf_limit_check (CG_PERF_LIMIT_COMPRESSION,
                                     self->position / MAX (self->n_bytes, 1), error));
}

const GError *
cg_perf_stream_get_damage (const CgPerfStream *self)
{
  return self->damage;
}

guint64
cg_perf_stream_count_skimmed (const CgPerfStream *self)
{
  return self->n_skimmed;
}

double
cg_perf_stream_get_progress (const CgPerfStream *self)
{
  return (double) (self->n_bytes_done + self->offset - self->start)
         / (double) MAX (self->n_bytes, 1);
}
