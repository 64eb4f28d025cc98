/* A dump, thread or rank, with the costs recorded in it. It is unchanged once its profile is
 * built, and then any thread may read it. */
#pragma once

#include "base/cg-narrow-vector.h"
#include "model/cg-execution-info.h"
#include "model/cg-heap-log.h"
#include "model/cg-series.h"

/* The rows of one part. They cover only what the part touched, and only the events it recorded.
 * A function, call or context may have several rows, which add up. Each vector of costs holds
 * `columns.length` values for each row. */
typedef struct
{
  CgIdVector columns; /* the event of each column */

  /* Blocks: a function's self cost, and the positions at which it arose. */
  CgIdVector block_functions;
  CgNarrowVector block_costs;
  CgNarrowVector block_starts; /* into `positions`; a block ends where the next one starts */
  CgByteVector positions;      /* packed: see cg-positions.h */

  /* Calls, with the inclusive cost under them. */
  CgIdVector callers;
  CgIdVector callees;
  CgNarrowVector call_counts;
  CgNarrowVector call_costs;

  gboolean estimates_calls; /* the profiler did not measure their costs, but shared them out */

  /* Inclusive costs that the file states, which are exact even inside a cycle. */
  CgIdVector stated_functions;
  CgCostVector stated_costs;

  /* Nodes of the profile's context tree, with their own cost. */
  CgIdVector contexts;
  CgCostVector context_counts;
  CgCostVector context_costs;

  /* What was counted for the part as a whole and belongs to no function: one row, or none. */
  CgCostVector counters;

  /* When the costs of the contexts arose: none, if the file has no times. It holds references. */
  CG_VECTOR (CgSeries *) series;
  CgHeapLog *heap_log; /* the same for a memory profile; a reference, or NULL */
} CgRecords;

/* In these three, a @column of CG_NONE gives 0. */
static inline CgCost
cg_records_get_block_cost (const CgRecords *self, gsize row, CgId column)
{
  return column != CG_NONE ? cg_narrow_get (&self->block_costs, row * self->columns.length + column)
                           : 0;
}

static inline CgCost
cg_records_get_call_cost (const CgRecords *self, gsize row, CgId column)
{
  return column != CG_NONE ? cg_narrow_get (&self->call_costs, row * self->columns.length + column)
                           : 0;
}

CgCost cg_records_sum_blocks (const CgRecords *self, CgId column);
/* Returns where the sites of a block end in `positions`. */
gsize cg_records_get_block_end (const CgRecords *self, gsize row);
/* Frees the blocks, with their positions, and the calls. */
void cg_records_clear_graph (CgRecords *self);
/* Returns the column that holds @event, or CG_NONE. */
CgId cg_records_find_column (const CgRecords *self, CgId event);
/* Whether the part has rows, but its stacks are missing or, @as_written, not to be used. */
gboolean cg_records_need_graph (const CgRecords *self, gboolean as_written);
void cg_records_clear_contexts (CgRecords *self);
/* For readers. @costs has a value for each column. */
void cg_records_state_inclusive (CgRecords *self, CgId function, const CgCost *costs);

#define CG_TYPE_PART (cg_part_get_type ())
G_DECLARE_FINAL_TYPE (CgPart, cg_part, CG, PART, GObject)

CgPart *cg_part_new (void);

/* UTF-8. */
const char *cg_part_get_label (CgPart *self);
/* UTF-8: what the time axis groups threads by, such as "nginx (4711)". Empty if it is not known. */
const char *cg_part_get_process (CgPart *self);
/* Whether the part counts until the user chooses otherwise. */
gboolean cg_part_get_selected (CgPart *self);
/* Both are lent. Only a reader may change them, before its profile is built. */
CgExecutionInfo *cg_part_get_info (CgPart *self);
CgRecords *cg_part_get_records (CgPart *self);

/* For readers. */
void cg_part_set_label (CgPart *self, const char *label);
void cg_part_set_process (CgPart *self, const char *process);
/* Copies all that @other says about itself: its label, process, selection and info. */
void cg_part_describe_like (CgPart *self, CgPart *other);
/* Takes references to the series and the heap log of @other. */
void cg_part_share_series (CgPart *self, CgPart *other);
void cg_part_set_selected (CgPart *self, gboolean selected);
/* Takes ownership of @info. */
void cg_part_take_info (CgPart *self, CgExecutionInfo *info);
