/* Memory over time, split among the user's functions that hold most of it. A block belongs to the
 * nearest function of the user's on its stack. The chart is of the whole run and knows no filters.
 *
 * Making one replays the log twice, so it is no work for the main thread. It is immutable and
 * shared between threads. */
#pragma once

#include "analysis/cg-analysis.h"
#include "analysis/ownership/cg-ownership.h"

#define CG_MAX_HEAP_BANDS 6

/* Neighbouring ticks make one column, which shows the highest point among them. */
typedef struct
{
  CgTime start;  /* of its first tick */
  CgTime moment; /* of the tick that it shows */
  CgCost total;
  gboolean has_detail; /* otherwise `held` is all 0 */
  gboolean is_quiet;   /* nothing is allocated or freed in it */
  CgCost held[CG_MAX_HEAP_BANDS];
} CgHeapColumn;

typedef struct
{
  CgProfile *profile; /* as loaded */
  const CgHeapLog *log;
  CgId part;
  CgRange run;

  guint n_bands;
  CgId functions[CG_MAX_HEAP_BANDS]; /* the one that holds most on average comes first */
  CG_VECTOR (CgHeapColumn) columns;  /* by time; at least one */
  CgId peak;                         /* a column, or CG_NONE */
  CgCost highest;                    /* total */
} CgHeapChart;

/* Returns the first selected part that has a heap log, or CG_NONE. */
CgId cg_analysis_find_heap_part (const CgAnalysis *analysis);

/* @part has a log. Snapshots get a column each, and allocations about @n_columns at most. */
CgHeapChart *cg_heap_chart_new (const CgAnalysis *analysis, CgId part, guint n_columns);
CgHeapChart *cg_heap_chart_ref (CgHeapChart *self);
void cg_heap_chart_unref (CgHeapChart *self);

/* Returns the column with detail that stands for @time: the one that covers it, or of snapshots the
 * nearest. CG_NONE if there is none. */
CgId cg_heap_chart_find_column (const CgHeapChart *self, CgTime time);
/* Returns the next column with detail in @direction, 1 or -1, or else @column. */
CgId cg_heap_chart_step (const CgHeapChart *self, CgId column, int direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgHeapChart, cg_heap_chart_unref)
