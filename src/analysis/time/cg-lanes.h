/* The threads of a profile as rows of the time axis, for one event: grouped by process, and the
 * costliest first. They cover the whole run and every part, selected or not, so that they stay
 * where they are while a range or a thread is chosen. Immutable and shared between threads. */
#pragma once

#include "analysis/cg-analysis.h"

/* A series of a lane, and the rows that its stacks take there. */
typedef struct
{
  const CgSeries *series;
  CgId first_row;
  CgId n_rows;
} CgBand;

/* Its bands are its waits and its samples, which share their rows as they never coincide, or else
 * the layers of its intervals, one under the other. */
typedef struct
{
  CgId part;
  CgId first_band;
  CgId n_bands;
  double weight; /* of the event in the whole run */
  CgId n_rows;
  gboolean starts_group; /* it is the first of its process */
} CgLane;

typedef struct
{
  CgFigures *figures; /* of the whole run; its graph names the nodes */
  CgProfile *profile; /* that has the series: the graph's, if the filters kept them */
  const CgContext *contexts;
  const CgContextImage *images; /* may be NULL */
  /* For each context, the call that it is or lies in. Calls that differ only by line or address are
   * one frame, named by the first of them. */
  CgId *frames;
  CgId *depths;         /* for each context, how many frames lie around its frame */
  CgId *called;         /* from cg_profile_dup_called(); NULL without intervals */
  CgTime start;         /* time 0 on the clock of the series */
  CgRange run;          /* from 0 to the end of the last sample; never empty */
  CgTime sample_period; /* for samples whose cost is no time */
  gboolean has_groups;  /* there are several processes */
  gboolean has_waits;
  CG_VECTOR (CgLane) lanes;
  CG_VECTOR (CgBand) bands;
} CgLanes;

/* The profile of @analysis must have times. Reads every sample. */
CgLanes *cg_lanes_new (const CgAnalysis *analysis);
CgLanes *cg_lanes_ref (CgLanes *self);
void cg_lanes_unref (CgLanes *self);
/* Whether cg_lanes_new() would make the same. @self may be NULL. */
gboolean cg_lanes_suit (const CgLanes *self, const CgAnalysis *analysis);

/* The innermost frame of an entry of a series, or CG_NONE if a filter has dropped its stack. */
static inline CgId
cg_lanes_get_frame (const CgLanes *self, const CgSeries *series, CgId position)
{
  const CgId timed = series->contexts.items[position];
  const CgId context = self->images != NULL ? self->images[timed].context : timed;

  return context != CG_NONE ? self->frames[context] : CG_NONE;
}

/* Returns CG_NONE for a root. */
static inline CgId
cg_lanes_get_caller (const CgLanes *self, CgId frame)
{
  const CgId parent = self->contexts[frame].parent;

  return parent != CG_NONE ? self->frames[parent] : CG_NONE;
}

static inline CgId
cg_lanes_get_node (const CgLanes *self, CgId frame)
{
  return cg_call_graph_get_node (self->figures->graph, self->contexts[frame].function);
}

/* How long the samples of one series are drawn. A sample has no length of its own. It lasts as long
 * as its cost says, or else for the usual period, and up to the next one where that is near. */
typedef struct
{
  const CgSeries *series;
  double factor; /* from a cost to nanoseconds; 0 if it is no time */
  CgTime period;
} CgExtents;

CgExtents cg_lanes_get_extents (const CgLanes *self, const CgSeries *series);

static inline CgTime
cg_extents_get_length (const CgExtents *self, CgId position)
{
  const double length = cg_cost_weight (self->series->values.items[position]) * self->factor;

  return self->factor > 0 ? (CgTime) MIN (length, 1e17) : self->period;
}

/* On the clock of the series. The next sample's cost is asked too, as some profilers charge a
 * sample with the time before it. */
static inline CgTime
cg_extents_get_end (const CgExtents *self, CgId position)
{
  const CgSeries *series = self->series;
  const CgTime start = series->times.items[position];
  CgTime gap;

  if (series->kind != CG_SERIES_SAMPLES)
    return cg_series_get_end (series, position);
  gap = position + 1 < cg_series_count (series) ? series->times.items[position + 1] - start
                                                : G_MAXINT64;
  if (gap <= 2 * cg_extents_get_length (self, position)
      || (gap < G_MAXINT64 && gap <= 2 * cg_extents_get_length (self, position + 1)))
    return start + gap;
  return cg_time_clamp (start + cg_extents_get_length (self, position));
}

/* Lent UTF-8; empty if it is not known. */
const char *cg_lanes_get_process (const CgLanes *self, const CgLane *lane);
/* UTF-8, such as "worker-2". */
char *cg_lanes_dup_name (const CgLanes *self, const CgLane *lane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgLanes, cg_lanes_unref)
