/* A Firefox profile's tables as the stream left them, and the way from a row of its stack table to
 * a context. */
#pragma once

#include "formats/firefox/cg-firefox.h"

#define CG_FIREFOX_MILLION 1000000

typedef enum
{
  CG_FIREFOX_SAMPLE_STACK,
  CG_FIREFOX_SAMPLE_TIME, /* these two in nanoseconds */
  CG_FIREFOX_SAMPLE_DELTA,
  CG_FIREFOX_SAMPLE_WEIGHT, /* in millionths */
  CG_FIREFOX_STACK_FRAME,
  CG_FIREFOX_STACK_PREFIX,
  CG_FIREFOX_STACK_PREFIX_OFFSET,
  CG_FIREFOX_FRAME_FUNCTION,
  CG_FIREFOX_FRAME_LINE,
  CG_FIREFOX_FRAME_ADDRESS,
  CG_FIREFOX_FRAME_INLINE_DEPTH,
  CG_FIREFOX_FRAME_LIBRARY,
  CG_FIREFOX_FUNCTION_NAME,
  CG_FIREFOX_FUNCTION_FILE,
  CG_FIREFOX_FUNCTION_SOURCE,
  CG_FIREFOX_FUNCTION_RESOURCE,
  CG_FIREFOX_RESOURCE_NAME,
  CG_FIREFOX_RESOURCE_LIBRARY,
  CG_FIREFOX_SOURCE_FILE,
  CG_FIREFOX_STRINGS, /* these three are offsets into the texts */
  CG_FIREFOX_LIBRARY_PATH,
  CG_FIREFOX_LIBRARY_BUILD,
  CG_FIREFOX_N_COLUMNS,
} CgFirefoxColumn;

/* Of one thread, or the shared ones. A null is CG_COST_UNKNOWN. */
typedef struct
{
  CgCostVector columns[CG_FIREFOX_N_COLUMNS];
  CgId name; /* offsets into the texts */
  CgId process;
  CgId pid;
  CgId tid;
  CgId weight_type;
} CgFirefoxTables;

struct _CgFirefox
{
  CgStacks *stacks;
  const CgReading *reading;
  CgTexts texts;
  CgFirefoxTables shared;
  CG_VECTOR (CgFirefoxTables) threads;
  CgTime interval;
  CgId product;
  gboolean is_processed;
  gboolean is_raw;

  gboolean is_in_thread; /* these two are the stream's place */
  CgFirefoxColumn column;
};

typedef struct _CgFirefoxStacks CgFirefoxStacks;

/* Borrows @firefox. */
CgFirefoxStacks *cg_firefox_stacks_new (CgFirefox *firefox);
/* Warns of the binaries that were lacking, and of rows that lead nowhere. */
void cg_firefox_stacks_free (CgFirefoxStacks *self);
/* Borrows @thread, in whose tables the following rows are. */
void cg_firefox_stacks_enter (CgFirefoxStacks *self, const CgFirefoxTables *thread);
/* Returns the context for the self cost of a sample with that row of the stack table. */
CgId cg_firefox_stacks_find_leaf (CgFirefoxStacks *self, CgCost row);

/* A row past the column's end is null. */
static inline CgCost
cg_firefox_get_cell (const CgCostVector *column, CgCost row)
{
  return (guint64) row < column->length ? column->items[row] : CG_COST_UNKNOWN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFirefoxStacks, cg_firefox_stacks_free)
