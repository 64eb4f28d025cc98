/* The records of a recording, in batches that fit a processor's cache: those of its file, then
 * those of a --threads folder, with what -z compressed unpacked. One thread uses a stream at a
 * time. */
#pragma once

#include "formats/perf/cg-perf-header.h"

typedef struct _CgPerfStream CgPerfStream;

typedef struct
{
  CgByteVector buffer;
  CgPerfCursor records; /* whole ones, in the buffer */
  guint64 position;     /* of the first among all records, in bytes; the same on every pass */
} CgPerfBatch;

/* Borrows @descriptor. @folder holds the file, and may be NULL. With @skims, samples that are not
 * worth reading past are only counted. */
CgPerfStream *cg_perf_stream_new (int descriptor, const char *folder, const CgPerfHeader *header,
                                  gboolean skims);
void cg_perf_stream_free (CgPerfStream *self);

/* Fills @batch, which starts out all zero. FALSE at the end, or with an error. */
gboolean cg_perf_stream_next (CgPerfStream *self, CgPerfBatch *batch, GError **error);
/* Lends the first damage that was met, or returns NULL. The rest of a damaged file is left out. */
const GError *cg_perf_stream_get_damage (const CgPerfStream *self);
guint64 cg_perf_stream_count_skimmed (const CgPerfStream *self);
/* From 0 to 1. */
double cg_perf_stream_get_progress (const CgPerfStream *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPerfStream, cg_perf_stream_free)
