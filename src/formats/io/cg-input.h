/* A file as a stream of uncompressed bytes. gzip, bzip2, xz and zstd are recognised by content. */
#pragma once

#include <gio/gio.h>

typedef struct _CgInput CgInput;

/* Told how many bytes of the file itself have just been read. Runs on any thread. */
typedef void (*CgReadFunc) (gsize n_bytes, gpointer data);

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
GCancellable *cg_input_get_cancellable (const CgInput *self);

/* Lends the next bytes until the following call. *@length is 0 at the end. Broken compression gives
 * CG_ERROR_DAMAGED, after all that could be unpacked. */
gboolean cg_input_read (CgInput *self, const char **bytes, gsize *length, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgInput, cg_input_free)
