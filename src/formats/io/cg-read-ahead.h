/* Reads and unpacks on a thread of its own, a few blocks ahead of the parser. Blocks come in order,
 * to one consumer. */
#pragma once

#include <glib.h>

typedef struct _CgReadAhead CgReadAhead;

/* Puts up to @size bytes into @buffer. Returns their number, which is 0 at the end. */
typedef gsize (*CgProduceFunc) (gpointer data, char *buffer, gsize size);

/* From now on @produce is called on the new thread. Returns NULL if there can be none. */
CgReadAhead *cg_read_ahead_new (CgProduceFunc produce, gpointer data);
/* Waits for a call of the producer that is under way. */
void cg_read_ahead_free (CgReadAhead *self);

/* Lends the next bytes until it is called again. *@length is 0 at the end, after which the producer
 * is not called again. */
void cg_read_ahead_next (CgReadAhead *self, const char **bytes, gsize *length);
