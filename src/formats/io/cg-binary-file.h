/* A file that is read by offset, with every access checked. A bad one gives 0 and sets
 * `is_damaged`, so callers check once for each record. It is read and not mapped, as a mapped file
 * that shrinks ends the program. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int descriptor;
  guint64 size;
  gboolean is_big_endian;
  gboolean is_damaged;
  GByteArray *window; /* the bytes that were read last */
  guint64 window_start;
} CgBinaryFile;

gboolean cg_binary_file_open (CgBinaryFile *self, const char *folder, const char *name,
                              GError **error);
/* Also accepts one that is all zero. */
void cg_binary_file_clear (CgBinaryFile *self);

/* Whether @count records of @stride bytes fit at @offset. If not, the file is damaged. */
gboolean cg_binary_file_holds (CgBinaryFile *self, guint64 offset, guint64 count, guint64 stride);
/* Lends @length bytes until the next call, or returns NULL. */
const guint8 *cg_binary_file_peek (CgBinaryFile *self, guint64 offset, gsize length);
gboolean cg_binary_file_has_text (CgBinaryFile *self, guint64 offset, const char *text);
/* An unsigned integer of @width bytes. */
guint64 cg_binary_file_get (CgBinaryFile *self, guint64 offset, gsize width);
/* A value that is not finite is damage. */
double cg_binary_file_get_double (CgBinaryFile *self, guint64 offset);
/* Lends, until the next call, the string that the 8 bytes at @offset point to; "" for none. */
const char *cg_binary_file_get_string (CgBinaryFile *self, guint64 offset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgBinaryFile, cg_binary_file_clear)
