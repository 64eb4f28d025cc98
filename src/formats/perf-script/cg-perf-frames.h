/* Turns the frames that "perf script" printed for one sample into a stack.
 *
 * perf prints all that is inlined at one address as frames with that address, and the last of them
 * holds the code. It has two habits that would make calls that never happened: it gives the name of
 * that outer function to an inlined one whose own it does not know, and it calls every lambda
 * "operator()". The first kind of frame is dropped, and the second is named after its caller. */
#pragma once

#include "base/cg-id-map.h"
#include "formats/stacks/cg-stacks.h"

typedef struct
{
  guint64 address;
  CgId name; /* these three are strings */
  CgId object;
  CgId file;
  guint32 line;
  gboolean is_inlined;
} CgPrintedFrame;

/* Initialise with the stacks, which it borrows. */
typedef struct
{
  CgStacks *stacks;
  CG_VECTOR (CgPrintedFrame) printed; /* innermost first */
  gboolean has_inlining;              /* in any sample so far */
  CgIdMap lone_addresses;             /* of frames that have come without a twin */
  CgIdMap lambdas;                    /* by bare name and caller */
  CgIdVector lambda_names;
} CgPerfFrames;

/* Returns the context for the sample's self cost, and empties `printed`. */
CgId cg_perf_frames_take_leaf (CgPerfFrames *self);
void cg_perf_frames_clear (CgPerfFrames *self);
