/* A file as a stream of uncompressed bytes. gzip, bzip2, xz and zstd are recognised by content, and
 * UTF-16 by its byte order mark, after which it comes as UTF-8. An input belongs to one thread;
 * past the first megabyte it reads ahead on another. */
#pragma once

#include <gio/gio.h>

typedef struct _CgInput CgInput;

/* Told how many bytes of the file itself have been read so far. Runs on any thread. */
typedef void (*CgReadFunc) (guint64 n_bytes, gpointer data);

/* A NULL @file is standard input. Borrows @cancellable. It and @on_read may be NULL. */
CgInput *cg_input_open (GFile *file, GCancellable *cancellable, CgReadFunc on_read, gpointer data,
                        GError **error);
/* The same for a stream, to which it takes a reference. */
CgInput *cg_input_open_stream (GInputStream *stream, GCancellable *cancellable, GError **error);
void cg_input_free (CgInput *self);

/* A head of this length may be the start of more. */
#define CG_WHOLE_HEAD_BYTES (((gsize) 64 << 10) - 3)

/* Lends the start of the content, for recognising it: up to 64 kB, followed by a NUL, and without
 * a UTF-8 byte order mark. Reading starts at the same place. */
const char *cg_input_get_head (const CgInput *self, gsize *length);
/* Lends the path at which another program finds this very content, or returns NULL. */
const char *cg_input_get_plain_path (const CgInput *self);
/* Whether the content was converted to UTF-8, whatever it says of itself. */
gboolean cg_input_is_decoded (const CgInput *self);
GCancellable *cg_input_get_cancellable (const CgInput *self);
/* For a reader that goes to the plain path itself: says how far it is, from 0 to 1. Any thread may
 * call it, but one at a time. */
void cg_input_report_progress (CgInput *self, double fraction);

/* Lends the next bytes until the following call. *@length is 0 at the end. Broken compression gives
 * CG_ERROR_DAMAGED, after all that could be unpacked. */
gboolean cg_input_read (CgInput *self, const char **bytes, gsize *length, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgInput, cg_input_free)
