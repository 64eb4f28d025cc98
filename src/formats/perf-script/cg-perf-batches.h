/* Takes the text of "perf script" apart on every core. What a line looks like does not depend on
 * the lines before it, so batches of lines are sorted into kinds side by side. They are handed to
 * the reader's thread in the file's order, and it alone decides what they mean. */
#pragma once

#include "formats/io/cg-input.h"
#include "formats/perf-script/cg-perf-frames.h"
#include "formats/perf-script/cg-perf-lines.h"

/* The same frames come again and again, and finding a text is quicker than taking it apart. Zero-
 * initialise it. */
typedef struct
{
  CgSymbols *texts;
  CG_VECTOR (CgPrintedFrame)
  frames; /* for each text; with the name CG_NONE until it is filled in */
} CgFrameCache;

/* Returns the position in `frames` for @text. */
CgId cg_frame_cache_find (CgFrameCache *self, CgSpan text);
/* Forgets everything if it has grown large. */
void cg_frame_cache_trim (CgFrameCache *self);
void cg_frame_cache_clear (CgFrameCache *self);

typedef enum
{
  CG_PERF_BLANK,
  CG_PERF_COMMENT,
  CG_PERF_HEADER,
  CG_PERF_DETAIL, /* a frame, a source line or anything else */
} CgPerfLineKind;

typedef struct
{
  CgSpan text;
  CgPerfLineKind kind;
  CgId position; /* among the batch's headers, or for a detail in its cache */
} CgPerfLine;

typedef struct
{
  CG_VECTOR (CgPerfLine) lines;
  CG_VECTOR (CgPerfHeader) headers;
  CgFrameCache cache;          /* the reader fills in its frames, and later batches have them too */
  gboolean lacks_last_newline; /* in the file */
} CgPerfBatch;

typedef struct _CgPerfBatches CgPerfBatches;

/* Borrows @input. */
CgPerfBatches *cg_perf_batches_new (CgInput *input);
void cg_perf_batches_free (CgPerfBatches *self);
/* Lends the next batch until the following call. Returns NULL at the end, and sets @error if the
 * input could not be read to its end. */
CgPerfBatch *cg_perf_batches_next (CgPerfBatches *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPerfBatches, cg_perf_batches_free)
