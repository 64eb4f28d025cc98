/* Turns the intervals of a track into a tree: what lies inside another was called by it. Trace
 * Event's slices, its asynchronous spans and speedscope's events all take this way, in three steps:
 * starts are paired with their ends (cg-pairing.c), intervals are nested (cg-nesting.c), and the
 * tree is given to the stacks (cg-intervals.c). Every repair on the way is a warning with its line.
 * All of it belongs to the builder's thread. */
#pragma once

#include "formats/cg-repairs.h"
#include "formats/stacks/cg-stacks.h"

/* What the tracks of one file share. */
typedef struct _CgIntervalReader CgIntervalReader;

typedef struct
{
  CgCost start;
  CgCost end;
  CgId function;
  CgId arguments; /* from cg_interval_reader_keep_arguments(), or 0 */
  guint32 line;
  guint32 scope : 30;  /* intervals only nest in those of their own scope */
  guint32 fitting : 2; /* 0; for cg-pairing.c */
} CgInterval;

/* The start or the end of an interval. */
typedef struct
{
  CgCost time;
  CgId function; /* CG_NONE in an end */
  CgId name;     /* a string; an end without one fits any start */
  CgId tag;      /* an end prefers the start with its tag; 0 for none */
  CgId arguments;
  guint32 line;
  guint32 scope;
} CgMark;

typedef CG_VECTOR (CgInterval) CgIntervalVector;
typedef CG_VECTOR (CgMark) CgMarkVector;

/* Those of one track. Zero-initialise to get an empty one. Both kinds may come in any order. */
typedef struct
{
  CgIntervalVector intervals;
  CgMarkVector marks;
  gboolean may_overlap; /* without a warning, as asynchronous spans do */
  gssize n_inner_first; /* neighbours that list a child before its parent, less the others */
} CgIntervals;

/* Borrows both. */
CgIntervalReader *cg_interval_reader_new (CgStacks *stacks, CgRepairs *repairs);
void cg_interval_reader_free (CgIntervalReader *self);

/* @detail is a string that tells an interval from its namesakes in the tree, or CG_EMPTY_STRING.
 * @text, which is copied, has a line "name: value" for each argument. */
CgId cg_interval_reader_keep_arguments (CgIntervalReader *self, CgId detail, CgSpan text);
/* Says that the file lists intervals as they end, in case its own order does not show it. */
void cg_interval_reader_expect_inner_first (CgIntervalReader *self);

void cg_intervals_add (CgIntervals *self, CgIntervalReader *reader, const CgInterval *interval);
void cg_intervals_clear (CgIntervals *self);

static inline gboolean
cg_intervals_are_empty (const CgIntervals *self)
{
  return self->intervals.length + self->marks.length == 0;
}

/* Where the costs of a track go. */
typedef struct
{
  CgId track;
  CgId event;
  gboolean is_time;   /* starts and ends are nanoseconds, which the profile keeps */
  CgCost end_of_time; /* what is never ended lasts until then */
} CgIntervalTarget;

/* Gives each interval's self time to the event, counts it once, and empties @self. */
void cg_intervals_flush (CgIntervals *self, CgIntervalReader *reader,
                         const CgIntervalTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgIntervalReader, cg_interval_reader_free)
