/* The callgrind format, as Callgrind, Cachegrind, Xdebug and many converters write it. Reading and
 * writing keep no state between calls, so any thread may do either. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_callgrind_recognise (const char *head, gsize length);
gboolean cg_callgrind_read (const CgReading *reading, GError **error);
/* Returns the selected parts of @profile as one file, with stacks as their call graph. @selection
 * is NULL for the profile's own. Adds to @losses a sentence, for g_free(), about each thing that
 * the file could not keep. */
GBytes *cg_callgrind_convert (CgProfile *profile, GBytes *selection, GPtrArray *losses,
                              GError **error);
/* The same for the profile's own selection, without a word of the losses. */
GBytes *cg_callgrind_write (CgProfile *profile, GError **error);

/* Callgrind writes a run as NAME, NAME.DUMP, NAME-THREAD and NAME.DUMP-THREAD. Returns the GFiles
 * of the run that @file names, in the order in which they were written; at least @file itself. */
GPtrArray *cg_callgrind_list_run (GFile *file, GCancellable *cancellable);
