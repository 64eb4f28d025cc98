#include "formats/io/cg-binary-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>

#define WINDOW_BYTES ((gsize) 64 << 10)
/* Records in a smaller file point all over it, so it is read whole. */
#define WHOLE_FILE_BYTES ((gsize) 256 << 20)
#define MAX_STRING_BYTES ((gsize) 1 << 20)

gboolean
cg_binary_file_open (CgBinaryFile *self, const char *folder, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  struct stat status;

  *self = (CgBinaryFile){ .descriptor = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0) };
  if (self->descriptor < 0)
    {
      g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (errno), "%s: %s", name,
                   g_strerror (errno));
      return FALSE;
    }
  self->size = fstat (self->descriptor, &status) == 0 && S_ISREG (status.st_mode)
                   ? (guint64) status.st_size
                   : 0;
  self->window = g_byte_array_new ();
  return TRUE;
}

void
cg_binary_file_clear (CgBinaryFile *self)
{
  if (self->window != NULL)
    g_close (self->descriptor, NULL);
  g_clear_pointer (&self->window, g_byte_array_unref);
}

gboolean
cg_binary_file_holds (CgBinaryFile *self, guint64 offset, guint64 count, guint64 stride)
{
  self->is_damaged |=
      count > 0 && (stride == 0 || offset > self->size || count > (self->size - offset) / stride);
  return !self->is_damaged;
}

const guint8 *
cg_binary_file_peek (CgBinaryFile *self, guint64 offset, gsize length)
{
  GByteArray *window = self->window;

  if (self->is_damaged || offset > self->size || length > self->size - offset)
    {
      self->is_damaged = TRUE;
      return NULL;
    }
  if (offset < self->window_start || offset + length > self->window_start + window->len)
    {
      const gboolean is_small = self->size <= WHOLE_FILE_BYTES;

      self->window_start = is_small ? 0 : offset;
      g_byte_array_set_size (
          window,
          (guint) (is_small ? self->size : MIN (MAX (length, WINDOW_BYTES), self->size - offset)));
      self->is_damaged =
          pread (self->descriptor, window->data, window->len, (off_t) self->window_start)
          != (gssize) window->len;
    }
  return self->is_damaged ? NULL : window->data + (offset - self->window_start);
}

gboolean
cg_binary_file_has_text (CgBinaryFile *self, guint64 offset, const char *text)
{
  const guint8 *bytes = cg_binary_file_peek (self, offset, strlen (text));

  return bytes != NULL && memcmp (bytes, text, strlen (text)) == 0;
}

guint64
cg_binary_file_get (CgBinaryFile *self, guint64 offset, gsize width)
{
  const guint8 *bytes = cg_binary_file_peek (self, offset, width);
  guint64 value = 0;

  for (gsize i = 0; bytes != NULL && i < width; i++)
    value = value << 8 | bytes[self->is_big_endian ? i : width - 1 - i];
  return value;
}

double
cg_binary_file_get_double (CgBinaryFile *self, guint64 offset)
{
  const guint64 bits = cg_binary_file_get (self, offset, sizeof bits);
  double value;

  memcpy (&value, &bits, sizeof value);
  self->is_damaged |= !isfinite (value);
  return isfinite (value) ? value : 0;
}

const char *
cg_binary_file_get_string (CgBinaryFile *self, guint64 offset)
{
  const guint64 start = cg_binary_file_get (self, offset, 8);

  for (gsize length = 256; start != 0 && start < self->size && length <= MAX_STRING_BYTES;
       length *= 4)
    {
      const gsize available = MIN (length, self->size - start);
      const guint8 *bytes = cg_binary_file_peek (self, start, available);

      if (bytes != NULL && memchr (bytes, '\0', available) != NULL)
        return (const char *) bytes;
    }
  self->is_damaged |= start != 0;
  return "";
}
