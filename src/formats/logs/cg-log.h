/* Reports that may stand anywhere in a program's output. Only reading all of it shows whether there
 * is one, so this reader takes any text, comes last, and refuses what holds none. It runs on the
 * loader's thread. */
#pragma once

#include "formats/cg-reader.h"

/* Any text may be a log. */
gboolean cg_log_recognise (const char *head, gsize length);
/* Fails with CG_ERROR_UNKNOWN_FORMAT if it holds no report. */
gboolean cg_log_read (const CgReading *reading, GError **error);
