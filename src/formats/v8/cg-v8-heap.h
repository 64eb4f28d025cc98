/* V8's sampling heap profile: a tree of the bytes that are still alive. It is read on the builder's
 * thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_v8_heap_recognise (const char *head, gsize length);
gboolean cg_v8_heap_read (const CgReading *reading, GError **error);
