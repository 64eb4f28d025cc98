/* Turns the intervals of one thread into a tree: what lies inside another was called by it. */
#pragma once

#include "formats/stacks/cg-stacks.h"

typedef struct
{
  CgCost start;
  CgCost end;
  CgId function; /* CG_NONE in a mark that ends the latest open one */
  CgId detail;   /* a string that tells this one from its namesakes, or CG_EMPTY_STRING */
} CgInterval;

typedef CG_VECTOR (CgInterval) CgIntervalVector;

/* Zero-initialise to get an empty one. Both kinds may come in any order. */
typedef struct
{
  CgIntervalVector intervals;
  CgIntervalVector marks; /* starts and ends, each at its `start` */
} CgIntervals;

void cg_intervals_clear (CgIntervals *self);

/* Gives each interval's self time to @event, counts it once, and empties the timeline. What is
 * still open ends at @end_of_time. Returns how many intervals were cut short because they reach
 * past the one that they start in. */
gsize cg_intervals_flush (CgIntervals *self, CgStacks *stacks, CgId track, CgId event,
                          CgCost end_of_time);
