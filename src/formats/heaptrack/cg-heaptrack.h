/* heaptrack's interpreted recording: every allocation and free, in order. It is streamed on the
 * builder's thread. A raw recording, which has no names, is refused. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_heaptrack_recognise (const char *head, gsize length);
gboolean cg_heaptrack_read (const CgReading *reading, GError **error);
