/* What the forms of TensorFlow Lite's benchmark output have in common: a block of operators for
 * each phase and subgraph. */
#pragma once

#include "model/cg-builder.h"

typedef struct
{
  char *type;
  char *name;
  double microseconds; /* in one run */
  CgCost calls;        /* likewise */
  double percent;      /* only in tables */
  CgCost all_calls; /* only in protocol buffers, where `microseconds` is at first of all runs too */
} CgOperator;

typedef struct
{
  gboolean is_initialisation;
  gboolean is_in_delegate;
  guint subgraph;
  char *name;        /* may be NULL */
  GArray *operators; /* of CgOperator */
} CgOperatorBlock;

/* Returns an empty array of CgOperatorBlock. */
GArray *cg_operator_blocks_new (void);
/* These two append one that is zero, and lend it until the next. */
CgOperatorBlock *cg_operator_blocks_extend (GArray *blocks);
CgOperator *cg_operator_block_extend (CgOperatorBlock *block);
/* Turns the sums over all runs into the figures of one. */
void cg_operator_block_divide_by_runs (CgOperatorBlock *block);

/* Adds a part for each block that has operators, and returns whether there was any. */
gboolean cg_operator_blocks_build (const GArray *blocks, CgBuilder *builder);
