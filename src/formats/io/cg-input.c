#include "formats/io/cg-input.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/io/cg-decoder.h"
#include "formats/io/cg-read-ahead.h"

#include <archive.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define BLOCK_BYTES ((gsize) 256 << 10)
#define HEAD_BYTES ((gsize) 64 << 10)
/* A smaller file is not worth a thread. */
#define READ_AHEAD_FROM ((gsize) 1 << 20)
/* Below this, a file may have shrunk by any factor. */
#define BOMB_FROM ((gsize) 256 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _CgInput
{
  GInputStream *stream;
  char *plain_path;
  guint64 size; /* 0 if it is not known */
  GCancellable *cancellable;
  CgReadFunc on_read;
  gpointer data;
  /* With read-ahead, these are its thread's until it has given the end. */
  struct archive *archive;
  CgDecoder *decoder; /* NULL unless the text needs one */
  guint64 n_packed;
  guint64 n_unpacked;
  gboolean at_end;
  const char *left; /* of what libarchive last lent to the read-ahead */
  gsize left_length;
  GError *error; /* held back until the bytes before it have been read */

  CgReadAhead *ahead;
  GCancellable *interruption; /* by `cancellable`, or because nothing more is wanted */
  gulong handler;

  GString *head;
  gboolean head_was_read;
  const char *after_head;
  gsize after_head_length;
  char block[BLOCK_BYTES];
};

static gssize
read_stream (CgInput *self, char *buffer, gsize size)
{
  const gssize length =
      self->error != NULL
          ? -1
          : g_input_stream_read (self->stream, buffer, size, self->interruption, &self->error);

  self->n_packed += (guint64) MAX (length, 0);

  if (length > 0 && self->on_read != NULL)
    self->on_read (self->n_packed, self->data);
  return length;
}

static la_ssize_t
read_block (struct archive *archive, void *data, const void **block)
{
  CgInput *self = data;

  *block = self->block;
  return read_stream (self, self->block, BLOCK_BYTES);
}

static gboolean
is_plain (const CgInput *self)
{
  return archive_filter_count (self->archive) == 1 && self->decoder == NULL;
}

static void
stop (CgInput *self, int status)
{
  const char *reason = archive_error_string (self->archive);

  self->at_end = TRUE;
  if (status != ARCHIVE_EOF && self->error == NULL)
    g_set_error (&self->error, CG_ERROR, CG_ERROR_DAMAGED,
                 _ ("The compressed data is damaged or cut short (%s)"),
                 reason != NULL ? reason : "?");
}

static void
unpack_block (CgInput *self, const char **bytes, gsize *length)
{
  if (self->n_unpacked > BOMB_FROM && !self->at_end
      && !cg_limit_check (CG_LIMIT_COMPRESSION, self->n_unpacked / MAX (self->n_packed, 1),
                          self->error == NULL ? &self->error : NULL))
    self->at_end = TRUE;
  for (*length = 0; *length == 0 && !self->at_end;)
    {
      la_int64_t offset;
      const int status =
          archive_read_data_block (self->archive, (const void **) bytes, length, &offset);

      if (status != ARCHIVE_OK)
        {
          *length = 0;
          stop (self, status);
        }
    }
  self->n_unpacked += *length;
}

/* Lends the next bytes of the content. *@length is 0 at the end. */
static void
unpack (CgInput *self, const char **bytes, gsize *length)
{
  do
    {
      const gboolean is_first = self->n_unpacked == 0;

      unpack_block (self, bytes, length);
      if (is_first)
        self->decoder = cg_decoder_new (*bytes, *length);
      if (self->decoder != NULL && self->error == NULL
          && !cg_decoder_convert (self->decoder, bytes, length, &self->error))
        self->at_end = TRUE;
    }
  while (*length == 0 && !self->at_end);
}

static gsize
fill_ahead (gpointer data, char *buffer, gsize size)
{
  CgInput *self = data;

  /* Once libarchive holds nothing back, a plain file is read without a copy. */
  if (self->left_length == 0 && !self->at_end && is_plain (self)
      && self->n_packed == self->n_unpacked)
    {
      const gssize length = read_stream (self, buffer, size);

      self->n_unpacked = self->n_packed;
      return (gsize) MAX (length, 0);
    }
  if (self->left_length == 0)
    unpack (self, &self->left, &self->left_length);
  size = MIN (size, self->left_length);
  if (size > 0)
    {
      memcpy (buffer, self->left, size);
      self->left += size;
      self->left_length -= size;
    }
  return size;
}

static void
start_unpacking (CgInput *self)
{
  struct archive_entry *entry;
  int status;

  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);
  status = archive_read_open (self->archive, self, NULL, read_block, NULL);
  if (status == ARCHIVE_OK)
    status = archive_read_next_header (self->archive, &entry);
  if (status != ARCHIVE_OK)
    stop (self, status);
}

static void
read_head (CgInput *self)
{
  while (self->head->len < HEAD_BYTES && !self->at_end)
    {
      const char *bytes = NULL;
      gsize length, taken;

      unpack (self, &bytes, &length);
      if (length == 0)
        break;
      taken = MIN (length, HEAD_BYTES - self->head->len);
      g_string_append_len (self->head, bytes, (gssize) taken);
      self->after_head = bytes + taken;
      self->after_head_length = length - taken;
    }
  if (g_str_has_prefix (self->head->str, BYTE_ORDER_MARK))
    g_string_erase (self->head, 0, strlen (BYTE_ORDER_MARK));
}

static void
interrupt (GCancellable *cancellable, CgInput *self)
{
  g_cancellable_cancel (self->interruption);
}

static CgInput *
open_stream (GInputStream *stream, GCancellable *cancellable, CgReadFunc on_read, gpointer data,
             GError **error)
{
  g_autoptr (CgInput) self = g_new0 (CgInput, 1);

  self->stream = g_object_ref (stream);
  self->cancellable = cancellable;
  self->interruption = g_cancellable_new ();
  if (cancellable != NULL)
    self->handler = g_cancellable_connect (cancellable, G_CALLBACK (interrupt), self, NULL);
  self->on_read = on_read;
  self->data = data;
  self->head = g_string_new (NULL);
  start_unpacking (self);
  read_head (self);
  if (self->head->len == 0 && self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return NULL;
    }
  return g_steal_pointer (&self);
}

CgInput *
cg_input_open_stream (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  return open_stream (stream, cancellable, NULL, NULL, error);
}

CgInput *
cg_input_open (GFile *file, GCancellable *cancellable, CgReadFunc on_read, gpointer data,
               GError **error)
{
  g_autoptr (GInputStream) stream = file != NULL
                                        ? G_INPUT_STREAM (g_file_read (file, cancellable, error))
                                        : g_unix_input_stream_new (STDIN_FILENO, FALSE);
  CgInput *self = stream != NULL ? open_stream (stream, cancellable, on_read, data, error) : NULL;
  g_autoptr (GFileInfo) info =
      self != NULL && file != NULL
          ? g_file_query_info (file,
                               G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                               G_FILE_QUERY_INFO_NONE, cancellable, NULL)
          : NULL;

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return self;
  self->size = (guint64) g_file_info_get_size (info);
  if (is_plain (self))
    self->plain_path = g_file_get_path (file);
  return self;
}

void
cg_input_report_progress (CgInput *self, double fraction)
{
  if (self->on_read != NULL)
    self->on_read ((guint64) (CLAMP (fraction, 0, 1) * (double) self->size), self->data);
}

gboolean
cg_input_is_decoded (const CgInput *self)
{
  return self->decoder != NULL;
}

const char *
cg_input_get_plain_path (const CgInput *self)
{
  return self->plain_path;
}

void
cg_input_free (CgInput *self)
{
  g_cancellable_disconnect (self->cancellable, self->handler);
  g_cancellable_cancel (self->interruption);
  g_clear_pointer (&self->ahead, cg_read_ahead_free);
  g_object_unref (self->interruption);
  archive_read_free (self->archive);
  g_clear_pointer (&self->decoder, cg_decoder_free);
  g_object_unref (self->stream);
  g_free (self->plain_path);
  g_string_free (self->head, TRUE);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
cg_input_get_head (const CgInput *self, gsize *length)
{
  *length = self->head->len;
  return self->head->str;
}

GCancellable *
cg_input_get_cancellable (const CgInput *self)
{
  return self->cancellable;
}

gboolean
cg_input_read (CgInput *self, const char **bytes, gsize *length, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  if (!self->head_was_read)
    {
      self->head_was_read = TRUE;
      *bytes = cg_input_get_head (self, length);
    }
  else if (self->after_head_length > 0)
    {
      *bytes = self->after_head;
      *length = self->after_head_length;
      self->after_head_length = 0;
    }
  else if (self->ahead != NULL
           || (self->n_unpacked > READ_AHEAD_FROM && g_get_num_processors () > 1
               && (self->ahead = cg_read_ahead_new (fill_ahead, self)) != NULL))
    cg_read_ahead_next (self->ahead, bytes, length);
  else
    unpack (self, bytes, length);

  if (*length > 0 || self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}
