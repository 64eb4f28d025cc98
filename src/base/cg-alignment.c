/* Myers' algorithm. A diagonal k holds the points where k more texts of `from` than of `to` have
 * been passed. Round d finds how far each diagonal can be reached with d edits, from the two beside
 * it in the round before. The rounds are kept, to walk the shortest way back. */
#include "base/cg-alignment.h"

typedef struct
{
  char *const *from;
  char *const *to;
  gssize n_from;
  gssize n_to;
  CG_VECTOR (gint32) reached; /* round d has its d + 1 diagonals after those of the earlier ones */
} Search;

static gssize
get_reached (const Search *self, gssize round, gssize diagonal)
{
  return self->reached.items[round * (round + 1) / 2 + (diagonal + round) / 2];
}

/* Returns where on @diagonal its last edit leads, and sets the diagonal that it comes from. */
static gssize
step (const Search *self, gssize round, gssize diagonal, gssize *source)
{
  const gboolean inserts = diagonal == -round
                           || (diagonal != round
                               && get_reached (self, round - 1, diagonal - 1)
                                      < get_reached (self, round - 1, diagonal + 1));

  *source = inserts ? diagonal + 1 : diagonal - 1;
  return round == 0 ? 0 : get_reached (self, round - 1, *source) + (inserts ? 0 : 1);
}

/* Returns the least number of edits, or -1. */
static gssize
search (Search *self)
{
  for (gssize round = 0; round <= CG_MAX_EDITS; round++)
    for (gssize diagonal = -round, source; diagonal <= round; diagonal += 2)
      {
        gssize x = step (self, round, diagonal, &source);

        while (x < self->n_from && x - diagonal < self->n_to
               && g_str_equal (self->from[x], self->to[x - diagonal]))
          x++;
        cg_vector_push (&self->reached, (gint32) x);
        if (x == self->n_from && x - diagonal == self->n_to)
          return round;
      }
  return -1;
}

CgId *
cg_align_texts (const GPtrArray *from, const GPtrArray *to)
{
  CgId *positions = cg_ids_new_unset (from->len);
  Search self = { (char *const *) from->pdata, (char *const *) to->pdata, .n_from = from->len,
                  .n_to = to->len };
  gssize diagonal = self.n_from - self.n_to, source;

  while (self.n_from > 0 && self.n_to > 0
         && g_str_equal (self.from[self.n_from - 1], self.to[self.n_to - 1]))
    positions[--self.n_from] = (CgId) --self.n_to;
  for (gssize x = 0; x < MIN (self.n_from, self.n_to) && g_str_equal (self.from[x], self.to[x]);
       x++)
    positions[x] = (CgId) x;
  for (gssize round = search (&self); round >= 0; round--, diagonal = source)
    for (gssize x = step (&self, round, diagonal, &source);
         x < get_reached (&self, round, diagonal); x++)
      positions[x] = (CgId) (x - diagonal);
  cg_vector_clear (&self.reached);
  return positions;
}
