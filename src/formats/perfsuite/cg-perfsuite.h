/* The XML reports of NCSA PerfSuite: counters, or flat profiles. Each report becomes a part. It
 * runs on the loader's thread. */
#pragma once

#include "formats/cg-reader.h"

/* Configuration files are recognised too, and then refused with CG_ERROR_NO_DATA. */
gboolean cg_perfsuite_recognise (const char *head, gsize length);
gboolean cg_perfsuite_read (const CgReading *reading, GError **error);
