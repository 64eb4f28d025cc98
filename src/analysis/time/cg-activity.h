/* How busy lanes were along the run, in columns of equal time: what the strip draws. */
#pragma once

#include "analysis/time/cg-lanes.h"

/* The figures of a column are amounts for each nanosecond, so a thread that runs all the time has 1
 * where the event is a time. */
typedef struct
{
  float busy;
  float selected; /* the part of `busy` with the selected function on the stack */
  float waiting;
  float selected_waiting;
} CgActivity;

/* Returns a byte for each context of @lanes: whether @node, a function or cycle, is on its stack.
 */
guint8 *cg_lanes_mark_node (const CgLanes *lanes, CgId node);
/* Adds a lane to @columns, which divide the run among them. @marks may be NULL. */
void cg_activity_add (CgActivity *columns, guint n_columns, const CgLanes *lanes,
                      const CgLane *lane, const guint8 *marks);
