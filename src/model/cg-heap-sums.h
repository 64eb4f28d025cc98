/* The one rule for what a stretch of a heap log amounts to. The whole run is such a stretch, too.
 *
 * What is held is taken at the stretch's highest point. What it leaked is what it allocated and did
 * not free again. A log does not say which of several like blocks is freed, so that is taken to be
 * the newest. These only read the log, so any thread may call them. */
#pragma once

#include "model/cg-builder.h"

/* Adds the costs of @range, or with @is_rest of the run around it, to the builder's current part,
 * which has @records. @images, which may be NULL, says what became of the log's contexts. */
void cg_heap_log_sum (const CgHeapLog *self, CgRange range, gboolean is_rest,
                      const CgContextImage *images, CgBuilder *builder, const CgRecords *records);

/* Seals @log, gives the current part a reference to it, and adds the costs of the whole run. */
void cg_builder_add_heap_log (CgBuilder *builder, CgHeapLog *log, const CgRecords *records);

/* Returns the log that would have been recorded in @range alone, not yet sealed, with the same
 * blocks. */
CgHeapLog *cg_heap_log_cut (const CgHeapLog *self, CgRange range);
