/* Reads Java Flight Recorder files without a JDK: samples, allocations and waits, with their
 * threads, times and lines. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_jfr_recognise (const char *head, gsize length);
gboolean cg_jfr_read (const CgReading *reading, GError **error);
