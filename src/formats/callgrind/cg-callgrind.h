/* The callgrind format, as Callgrind, Cachegrind, Xdebug and many converters write it. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_callgrind_recognise (const char *head, gsize length);
gboolean cg_callgrind_read (const CgReading *reading, GError **error);
/* Returns every part of @profile as one file. Stacks are written as their call graph. */
GBytes *cg_callgrind_write (CgProfile *profile, GError **error);

/* Callgrind writes a run as NAME, NAME.DUMP, NAME-THREAD and NAME.DUMP-THREAD. Returns the GFiles
 * of the run that @file names, in the order in which they were written; at least @file itself. */
GPtrArray *cg_callgrind_list_run (GFile *file, GCancellable *cancellable);
