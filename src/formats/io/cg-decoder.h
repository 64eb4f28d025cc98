/* Turns text that starts with the byte order mark of UTF-16 or UTF-32 into UTF-8, a block at a
 * time. Only the mark chooses the encoding; nothing is guessed. One thread at a time may use a
 * decoder. */
#pragma once

#include <gio/gio.h>

typedef struct _CgDecoder CgDecoder;

/* Returns NULL unless @start has such a mark. */
CgDecoder *cg_decoder_new (const char *start, gsize length);
void cg_decoder_free (CgDecoder *self);

/* Replaces a block by its text, which is lent until the next call and may be empty. An empty block
 * ends the input. Fails with CG_ERROR_DAMAGED, but still gives the text before the fault. */
gboolean cg_decoder_convert (CgDecoder *self, const char **bytes, gsize *length, GError **error);
