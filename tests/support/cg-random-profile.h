/* Made-up profiles of several files, with every kind of event, for property tests.
 *
 * The events are "cost" and "signed" (summed; each file has its own scale, and some lack the
 * second), "timer" (inclusive), "peak" (point), "sum" (terms), "half" (a formula that adds up) and
 * "ratio". The functions are those of cg-execution.h. Those from f5 on are in the C library. */
#pragma once

#include "state/cg-view-state.h"

typedef enum
{
  CG_RANDOM_STACKS,
  CG_RANDOM_GRAPH,
  CG_RANDOM_LEVELS,   /* a graph with Callgrind's f'2 */
  CG_RANDOM_OVERPAID, /* a graph in which some calls record more than their callees do */
  CG_RANDOM_STATED,   /* a graph whose files state the true inclusive "cost" */
  CG_RANDOM_MIXED,    /* stacks without call counts in some files, and graphs in others */
  CG_N_RANDOM_SHAPES,
} CgRandomShape;

/* The same @seed gives the same files, and @order shuffles them. Each is a part with its own label.
 */
CgProfile *cg_random_profile_new (guint32 seed, CgRandomShape shape, guint32 order);
/* Likewise for up to four filters of any kind. */
CgViewState *cg_random_state_new (guint32 seed, guint32 order);
