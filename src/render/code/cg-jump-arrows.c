#include "render/code/cg-code-listing-private.h"

#include <stdlib.h>

typedef struct
{
  CgId from;
  CgId to;
} Jump;

static CgId
get_length (const Jump *jump)
{
  return MAX (jump->from, jump->to) - MIN (jump->from, jump->to);
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (get_length (a), get_length (b));
}

static void
add_arrow (CgCodeRow *rows, Jump jump)
{
  const CgId top = MIN (jump.from, jump.to);
  const CgId bottom = MAX (jump.from, jump.to);
  guint8 used = 0, track;

  for (CgId row = top; row <= bottom && used != G_MAXUINT8; row++)
    used |= rows[row].arrows.above | rows[row].arrows.below;
  track = (guint8) (~used & (used + 1));
  for (CgId row = top; track != 0 && row < bottom; row++)
    {
      rows[row].arrows.below |= track;
      rows[row + 1].arrows.above |= track;
    }
  rows[jump.from].arrows.leaving |= track;
  rows[jump.to].arrows.arriving |= track;
}

void
cg_code_listing_add_arrows (CgCodeListing *listing)
{
  CG_VECTOR (Jump) jumps = { 0 };
  gboolean has_counts = FALSE;

  cg_vector_reserve (&jumps, 1);
  for (CgId row = 0; row < listing->rows.length; row++)
    has_counts |=
        listing->rows.items[row].jump_target != 0 && listing->rows.items[row].remark != NULL;
  for (CgId row = 0; row < listing->rows.length; row++)
    {
      const CgCodeRow *from = &listing->rows.items[row];
      /* Where jumps were counted, one without a count was never taken. */
      const gboolean is_drawn =
          from->jump_target != 0 && (has_counts ? from->remark != NULL : from->has_run);
      const CgId target = is_drawn ? cg_code_listing_find (listing, from->jump_target) : CG_NONE;

      if (target != CG_NONE && target != row)
        cg_vector_push (&jumps, ((Jump){ row, target }));
    }
  qsort (jumps.items, jumps.length, sizeof (Jump), compare_lengths);
  for (gsize i = 0; i < jumps.length; i++)
    add_arrow (listing->rows.items, jumps.items[i]);
  cg_vector_clear (&jumps);
}
