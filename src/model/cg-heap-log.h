/* What a program held on its heap over time, in one part. The part's context rows hold the sums for
 * the whole run, so only ranges and the chart read the log.
 *
 * A block is a size at a context. The run is cut into ticks, each with a run of steps. In a log of
 * allocations a step allocates or frees one block. In a log of snapshots the steps of a tick list
 * the blocks that are held at it, and a tick that has a height but no steps has no detail.
 *
 * One thread fills a log and seals it. After that it is immutable and shared between threads and
 * profiles. Its times count from time 0 of the profile. A step takes 4 bytes. */
#pragma once

#include "base/cg-vector.h"
#include "model/cg-range.h"

typedef enum
{
  CG_HEAP_ALLOCATIONS,
  CG_HEAP_SNAPSHOTS,
} CgHeapLogKind;

/* The names used in documents, in the order of the enums, NULL-terminated. */
extern const char *const cg_heap_log_kind_names[];
extern const char *const cg_axis_unit_names[];

/* Of one log: steps take 4 GiB at this limit, and blocks and ticks 2 GiB. */
#define CG_MAX_HEAP_STEPS ((gsize) 1 << 30)
#define CG_MAX_HEAP_ROWS ((gsize) 1 << 26)

typedef struct
{
  CgHeapLogKind kind;
  CgAxisUnit axis_unit;

  /* For each block */
  CgCostVector sizes; /* never negative */
  CgIdVector contexts;

  CgIdVector steps; /* twice the block, plus 1 if it is freed */

  /* For each tick; there is at least one. Steps before the first say what was held at the start. */
  CgCostVector times; /* they never fall */
  CgIdVector first_steps;
  CgCostVector heights; /* the most that is held during it; for allocations, sealing sets them */

  CgId peak; /* a tick; if it is CG_NONE, sealing takes the first of the highest with detail */
} CgHeapLog;

CgHeapLog *cg_heap_log_new (CgHeapLogKind kind, CgAxisUnit axis_unit);
/* Returns a copy that may be changed. */
CgHeapLog *cg_heap_log_copy (const CgHeapLog *self);
CgHeapLog *cg_heap_log_ref (CgHeapLog *self);
void cg_heap_log_unref (CgHeapLog *self);

CgId cg_heap_log_add_block (CgHeapLog *self, CgCost size, CgId context);
/* The following steps belong to it. A time that is too early is put off. */
void cg_heap_log_add_tick (CgHeapLog *self, CgTime time, CgCost height);

static inline void
cg_heap_log_add_step (CgHeapLog *self, CgId block, gboolean frees)
{
  cg_vector_push (&self->steps, block * 2 + (frees ? 1 : 0));
}

/* Fails with CG_ERROR_LIMIT past the limits above. */
gboolean cg_heap_log_check_limits (const CgHeapLog *self, GError **error);
/* Whether columns that come from a file keep the rules above, and free only what is held. */
gboolean cg_heap_log_is_valid (const CgHeapLog *self, CgId n_contexts);
void cg_heap_log_seal (CgHeapLog *self);

static inline CgId
cg_heap_step_get_block (CgId step)
{
  return step / 2;
}

static inline gboolean
cg_heap_step_frees (CgId step)
{
  return step % 2 != 0;
}

/* By how many bytes @step changes what is held. */
static inline CgCost
cg_heap_log_get_change (const CgHeapLog *self, CgId step)
{
  const CgCost size = self->sizes.items[cg_heap_step_get_block (step)];

  return cg_heap_step_frees (step) ? -size : size;
}

static inline CgId
cg_heap_log_count_ticks (const CgHeapLog *self)
{
  return (CgId) self->times.length;
}

/* @tick may be the number of ticks, so the steps of one end at the first of the next. */
static inline CgId
cg_heap_log_get_first_step (const CgHeapLog *self, CgId tick)
{
  return tick < self->first_steps.length ? self->first_steps.items[tick]
                                         : (CgId) self->steps.length;
}

/* Whether it is known who holds the memory at @tick. */
static inline gboolean
cg_heap_log_has_detail (const CgHeapLog *self, CgId tick)
{
  return self->kind == CG_HEAP_ALLOCATIONS || self->heights.items[tick] == 0
         || self->first_steps.items[tick] < cg_heap_log_get_first_step (self, tick + 1);
}

/* Returns the tick with detail at which most is held in @range. If the range has none, it is the
 * last one before it, or CG_NONE. */
CgId cg_heap_log_find_highest (const CgHeapLog *self, CgRange range);

/* A moment is the shortest range: what is held at its highest point is what is held then. */
static inline CgRange
cg_range_for_moment (CgTime time)
{
  return (CgRange){ time, time + 1 };
}

static inline gboolean
cg_range_is_moment (CgRange self)
{
  return self.from >= self.to - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgHeapLog, cg_heap_log_unref)
