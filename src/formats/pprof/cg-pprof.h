/* pprof's protocol buffer, as Go and many others write it. Its fields come in any order, so the
 * whole file is held in memory. Units and dropped frames follow the rules of the pprof tool. It
 * runs on the loader's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_pprof_recognise (const char *head, gsize length);
gboolean cg_pprof_read (const CgReading *reading, GError **error);
