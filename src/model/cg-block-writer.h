/* Turns a stream of sites into the blocks and calls of one part after another.
 *
 * The first visit to a function is packed as it comes. Some profilers write a block for every
 * invocation, so later visits are summed by position and packed when the part ends: memory follows
 * the number of distinct positions, not the length of the file. */
#pragma once

#include "model/cg-positions.h"

typedef struct _CgBlockWriter CgBlockWriter;

CgBlockWriter *cg_block_writer_new (void);
void cg_block_writer_free (CgBlockWriter *self);

/* Finishes the current part and goes on with @records, which is borrowed. NULL only finishes. */
void cg_block_writer_set_part (CgBlockWriter *self, CgRecords *records);
/* Brings the part's records up to date. Call cg_block_writer_enter() before adding more. */
void cg_block_writer_flush (CgBlockWriter *self);
/* Starts a visit to @function, which the following sites belong to. */
void cg_block_writer_enter (CgBlockWriter *self, CgId function);
/* Speeds up entering @function a little later. */
void cg_block_writer_prefetch (const CgBlockWriter *self, CgId function);
void cg_block_writer_add (CgBlockWriter *self, const CgSite *site);

/* Self costs and jumps, packed straight into the current block with its state in registers. */
typedef struct
{
  guint8 *out;
  CgCost *sums;
  CgPosition previous;
} CgCostRun;

typedef struct
{
  guint8 *out;
  gsize n_costs; /* up to CG_OPEN_SITE_MAX_COSTS */
} CgOpenSite;

/* With much more, malloc would give each part, however small, pages of its own. */
#define CG_RUN_TEXT_BYTES ((gsize) 4096)

/* Makes room for as many sites as can start in CG_RUN_TEXT_BYTES of text. Returns FALSE if the
 * current function's costs have to go through cg_block_writer_add(). */
gboolean cg_block_writer_begin_run (CgBlockWriter *self, CgCostRun *run);
void cg_block_writer_end_run (CgBlockWriter *self, const CgCostRun *run);

/* A site of self costs is written as its numbers are read: it is opened, given a cost for each
 * column in turn, and closed. It is in the same file as the site before. */
CG_ALWAYS_INLINE CgOpenSite
cg_cost_run_open_site (const CgCostRun *run, CgPositionStep step)
{
  return (CgOpenSite){ cg_positions_put_head (run->out, CG_SITE_COST, 0, CG_NONE, step), 0 };
}

/* @cost is not negative. Returns FALSE if its sum would overflow. */
CG_ALWAYS_INLINE gboolean
cg_cost_run_put (const CgCostRun *run, CgOpenSite *site, CgCost cost)
{
  CgCost sum;

  if (G_UNLIKELY (__builtin_add_overflow (run->sums[site->n_costs], cost, &sum)))
    return FALSE;
  run->sums[site->n_costs++] = sum;
  site->out = cg_varint_put (site->out, (guint64) cost << 1);
  return TRUE;
}

CG_ALWAYS_INLINE void
cg_cost_run_close_site (CgCostRun *run, CgOpenSite site, CgPositionStep step)
{
  run->out = cg_positions_set_n_costs (run->out, site.out, site.n_costs);
  run->previous.address += (guint64) step.address;
  run->previous.line += (guint32) step.line;
}

/* Takes the costs of a site that will not be closed out of @sums again. It starts at @start. */
void cg_open_site_drop (CgOpenSite site, const guint8 *start, CgCost *sums);

/* @jump has no costs. */
CG_ALWAYS_INLINE void
cg_cost_run_add_jump (CgCostRun *run, const CgSite *jump)
{
  run->out = cg_positions_put (run->out, run->previous, jump);
  run->previous = jump->position;
}

/* For a reader that knows that a site comes again and again. Returns where its running count is
 * among the sums; its costs follow. @callee is CG_NONE for self cost. Valid until the next flush.
 */
gsize cg_block_writer_find_sums (CgBlockWriter *self, CgId function, CgId callee,
                                 CgPosition position);
/* Lent until the next site is found or added. */
CgCost *cg_block_writer_get_sums (CgBlockWriter *self);

/* TRUE once sites were dropped because the rows would hold more than CG_MAX_COSTS values. */
gboolean cg_block_writer_is_full (const CgBlockWriter *self);

/* 8 GiB of costs. Without it, a small file with very many events could ask for any amount. */
#define CG_MAX_COSTS ((guint64) 1 << 30)
