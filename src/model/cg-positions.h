/* Costs, calls and jumps at lines and instructions, packed for each block of a part.
 * Documents store these bytes as they are: docs/format.md specifies them. */
#pragma once

#include "base/cg-varint.h"
#include "model/cg-part.h"
#include "model/cg-symbols.h"

#include <string.h>

typedef struct
{
  guint64 address; /* 0 if unknown */
  CgId file;
  guint32 line; /* 0 if unknown */
} CgPosition;

typedef enum
{
  CG_SITE_COST,
  CG_SITE_CALL,
  CG_SITE_JUMP,
  CG_SITE_BRANCH, /* a conditional jump */
} CgSiteKind;

/* One thing that happened at a position. */
typedef struct
{
  CgSiteKind kind;
  CgPosition position;
  /* Self cost, or the cost under a call: the part's first `n_costs` columns. The rest are 0. */
  const CgCost *costs;
  guint n_costs;
  CgId target_function; /* of a call or jump */
  CgCost count;         /* calls made, or times the jump was executed */
  CgCost taken;         /* of a branch */
  CgPosition target;    /* of a jump */
} CgSite;

/* The first integer of a site: its kind, which parts of the position changed, and how many costs
 * follow. With up to three costs it fits one byte. */
enum
{
  CG_SITE_KIND_MASK = 3,
  CG_SITE_NEW_FILE = 1 << 2,
  CG_SITE_NEW_LINE = 1 << 3,
  CG_SITE_NEW_ADDRESS = 1 << 4,
  CG_SITE_N_COSTS_SHIFT = 5,
};

/* The most integers that come before a site's costs. */
#define CG_SITE_MAX_FIELDS 10

/* From one position to the next in the same file. */
typedef struct
{
  gint64 address;
  gint64 line;
} CgPositionStep;

/* Writes what every site starts with, and returns the place after it. @new_file may be CG_NONE. */
CG_ALWAYS_INLINE guint8 *
cg_positions_put_head (guint8 *out, CgSiteKind kind, gsize n_costs, CgId new_file,
                       CgPositionStep step)
{
  out = cg_varint_put (out, kind | (new_file != CG_NONE ? CG_SITE_NEW_FILE : 0U)
                                | (step.line != 0 ? CG_SITE_NEW_LINE : 0U)
                                | (step.address != 0 ? CG_SITE_NEW_ADDRESS : 0U)
                                | n_costs << CG_SITE_N_COSTS_SHIFT);
  if (new_file != CG_NONE)
    out = cg_varint_put (out, new_file);
  if (step.line != 0)
    out = cg_varint_put_signed (out, step.line);
  if (step.address != 0)
    out = cg_varint_put_signed (out, step.address);
  return out;
}

/* The head of a site with so many costs fits two bytes. */
#define CG_OPEN_SITE_MAX_COSTS ((gsize) 511)

/* Amends the site from @head to @end, whose head says that it has no costs. Returns its new end. */
CG_ALWAYS_INLINE guint8 *
cg_positions_set_n_costs (guint8 *head, guint8 *end, gsize n_costs)
{
  const gsize value = *head | n_costs << CG_SITE_N_COSTS_SHIFT;

  if (value < 0x80)
    {
      *head = (guint8) value;
      return end;
    }
  memmove (head + 2, head + 1, (gsize) (end - head - 1));
  cg_varint_put (head, value);
  return end + 1;
}

/* Writes @site, and returns the place after it. @previous is the position before it in its block,
 * all zero at the start of one. */
CG_ALWAYS_INLINE guint8 *
cg_positions_put (guint8 *out, CgPosition previous, const CgSite *site)
{
  const CgPosition at = site->position;
  const guint n_costs = site->n_costs;
  const CgCost *const costs = site->costs;
  const CgPositionStep step = { (gint64) (at.address - previous.address),
                                (gint64) at.line - previous.line };

  out = cg_positions_put_head (out, site->kind, n_costs,
                               at.file != previous.file ? at.file : CG_NONE, step);
  if (site->kind != CG_SITE_COST)
    {
      out = cg_varint_put (out, site->target_function);
      out = cg_varint_put_signed (out, site->count);
    }
  if (site->kind == CG_SITE_BRANCH)
    out = cg_varint_put_signed (out, site->taken);
  if (site->kind >= CG_SITE_JUMP)
    {
      out = cg_varint_put (out, site->target.file);
      out = cg_varint_put_signed (out, (gint64) site->target.line - at.line);
      out = cg_varint_put_signed (out, (gint64) (site->target.address - at.address));
    }
  for (guint i = 0; i < n_costs; i++)
    out = cg_varint_put_signed (out, costs[i]);
  return out;
}

/* Decodes one block. Every id is checked, as the bytes may come straight from a document. */
typedef struct
{
  CgSite site; /* valid after cg_site_iter_next() returned TRUE, until it is called again */
  CgVarintReader reader;
  const CgSymbols *symbols;
  CgCost *costs;
  gsize n_columns;
} CgSiteIter;

/* Borrows @symbols and @records. */
void cg_site_iter_init (CgSiteIter *iter, const CgSymbols *symbols, const CgRecords *records,
                        gsize block);
/* FALSE at the end of the block, or at damage, which sets `reader.failed`. */
gboolean cg_site_iter_next (CgSiteIter *iter);
/* Fails with CG_ERROR_DAMAGED if that happened. */
gboolean cg_site_iter_check (const CgSiteIter *iter, GError **error);
void cg_site_iter_clear (CgSiteIter *iter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgSiteIter, cg_site_iter_clear)
