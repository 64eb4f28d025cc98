/* A trace's table "stackFrames", in which each frame names its parent, and the samples that point
 * into it. The table may come after them. */
#pragma once

#include "formats/cg-repairs.h"
#include "formats/io/cg-json-stream.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgStackFrames CgStackFrames;

typedef struct
{
  CgTime time;   /* CG_COST_UNKNOWN if it is not given */
  CgCost weight; /* in thousandths; likewise */
  CgId frame;
  guint32 line;
} CgStackSample;

typedef CG_VECTOR (CgStackSample) CgStackSampleVector;

/* Borrows both. */
CgStackFrames *cg_stack_frames_new (CgStacks *stacks, CgRepairs *repairs);
void cg_stack_frames_free (CgStackFrames *self);
CgJsonListener cg_stack_frames_listen (CgStackFrames *self);

/* Returns the number of the frame with that id, whether it has been defined yet or not. */
CgId cg_stack_frames_find (CgStackFrames *self, CgSpan id);
/* Counts the samples in @track. With @has_weights they also make the event "weight". */
void cg_stack_frames_add_samples (CgStackFrames *self, const CgStackSampleVector *samples,
                                  CgId track, gboolean has_weights);
