/* What the three steps of cg-intervals.h share. */
#pragma once

#include "formats/stacks/cg-intervals.h"

/* What becomes of an interval that outlasts the one that it starts in. */
enum
{
  CG_FIT_BY_SHARE, /* it is cut if most of it lies inside, and else it is a sibling */
  CG_FIT_SIBLING,  /* its own end mark came after the other's, so it keeps its duration */
  CG_FIT_CUT,      /* its end was a guess */
};

typedef struct
{
  CgId detail;
  guint32 length;
  gsize start; /* in `argument_text` */
} CgArguments;

struct _CgIntervalReader
{
  CgStacks *stacks;
  CgSymbols *symbols;
  CgRepairs *repairs;
  CG_VECTOR (CgArguments) arguments;
  CG_VECTOR (char) argument_text;
  gssize n_inner_first; /* of all tracks */
  gboolean expects_inner_first;
  CgIdVector n_open; /* for each name, while marks are paired */
};

static inline const char *
cg_interval_get_name (const CgInterval *interval, const CgIntervalReader *reader)
{
  return cg_symbols_get_name (reader->symbols, interval->function);
}

/* Returns arguments that have the lines of both. */
CgId cg_interval_reader_join_arguments (CgIntervalReader *self, CgId first, CgId second);

/* A tree is its intervals with each parent before its children, and for each the position after its
 * last descendant. Every interval lies inside its parent, and after its elder sibling. Only roots
 * may overlap. */

/* Turns the marks into intervals. Returns the ends of the subtrees if the marks alone have made a
 * tree, which they do even where no time passes between them; else NULL. */
CgId *cg_intervals_pair (CgIntervals *self, CgIntervalReader *reader, CgCost end_of_time);
/* Makes a tree by the times, and returns the ends of its subtrees. */
CgId *cg_intervals_nest (CgIntervals *self, CgIntervalReader *reader);
