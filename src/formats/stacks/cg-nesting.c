/* Nests intervals by their times. Sorted by start and the longer first, each is a child of the
 * latest one that has not ended yet.
 *
 * Real files have intervals that cross. One that only overshoots is cut. One that lies mostly
 * outside is a sibling and keeps its duration, so siblings may then overlap: they are moved apart,
 * later if there is room and else earlier, and only cut if their parent cannot hold them at all. */
#include "formats/stacks/cg-intervals-private.h"

#include <glib/gi18n.h>

static int
compare_intervals (gconstpointer first, gconstpointer second, gpointer data)
{
  const CgInterval *a = first;
  const CgInterval *b = second;

  if (a->scope != b->scope)
    return a->scope < b->scope ? -1 : 1;
  return a->start != b->start ? CG_COMPARE (a->start, b->start) : CG_COMPARE (b->end, a->end);
}

static void
reverse (CgInterval *first, CgInterval *last)
{
  for (; first < last; first++, last--)
    {
      const CgInterval other = *last;

      *last = *first;
      *first = other;
    }
}

/* Of intervals with the same span, the parent is the one that the file's order suggests. */
static void
order_ties (CgIntervals *self, CgIntervalReader *reader)
{
  const gssize evidence = reader->expects_inner_first ? 1
                          : self->n_inner_first != 0  ? self->n_inner_first
                                                      : reader->n_inner_first;
  CgInterval *items = self->intervals.items;

  for (gsize first = 0, end; evidence >= 0 && first < self->intervals.length; first = end)
    {
      for (end = first + 1; end < self->intervals.length
                            && compare_intervals (&items[first], &items[end], NULL) == 0;)
        end++;
      if (evidence > 0)
        reverse (&items[first], &items[end - 1]);
      else if (end - first > 1 && items[first].start < items[first].end
               && items[first].function != items[first + 1].function
               && items[first].fitting != CG_FIT_CUT)
        cg_repairs_add (
            reader->repairs, items[first + 1].line,
            _ ("“%.200s” spans the same time as “%.200s”, and is taken to be inside it"),
            cg_interval_get_name (&items[first + 1], reader),
            cg_interval_get_name (&items[first], reader));
    }
}

static void
sort (CgIntervalVector *vector)
{
  for (gsize i = 1; i < vector->length; i++)
    if (compare_intervals (&vector->items[i - 1], &vector->items[i], NULL) > 0)
      {
        g_qsort_with_data (vector->items, (int) vector->length, sizeof (CgInterval),
                           compare_intervals, NULL);
        return;
      }
}

/* @inner starts in @outer and outlasts it. Cuts it and returns TRUE, or leaves it as a sibling. */
static gboolean
cut_overshoot (const CgIntervals *self, CgIntervalReader *reader, CgInterval *inner,
               const CgInterval *outer)
{
  const gboolean is_mostly_inside = outer->end - inner->start >= inner->end - outer->end;

  if (inner->fitting != CG_FIT_CUT
      && (inner->fitting == CG_FIT_SIBLING || self->may_overlap || !is_mostly_inside))
    {
      if (!self->may_overlap)
        cg_repairs_add (reader->repairs, inner->line,
                        _ ("“%.200s” starts in “%.200s” but outlasts it, and is put after it with "
                           "its whole duration"),
                        cg_interval_get_name (inner, reader), cg_interval_get_name (outer, reader));
      return FALSE;
    }
  if (inner->fitting != CG_FIT_CUT)
    cg_repairs_add (reader->repairs, inner->line,
                    _ ("“%.200s” outlasts “%.200s”, and is cut at that one’s end"),
                    cg_interval_get_name (inner, reader), cg_interval_get_name (outer, reader));
  inner->end = outer->end;
  return TRUE;
}

/* Places @children inside @parent, one after another. Each of @shifts gets how far an interval has
 * moved, for its own children to follow. */
static void
place_children (CgInterval *items, CgId parent, const CgIdVector *children, CgCost *shifts,
                CgIntervalReader *reader)
{
  CgCost edge = items[parent].start;

  for (gsize i = 0; i < children->length; i++)
    {
      const CgInterval *child = &items[children->items[i]];
      CgCost *shift = &shifts[children->items[i]];

      *shift = MAX (shifts[parent], cg_cost_add (edge, -child->start));
      edge = cg_cost_add (child->end, *shift);
    }
  edge = items[parent].end;
  for (gsize i = children->length; i-- > 0;)
    {
      const CgInterval *child = &items[children->items[i]];
      CgCost *shift = &shifts[children->items[i]];

      *shift = MIN (*shift, cg_cost_add (edge, -child->end));
      edge = cg_cost_add (child->start, *shift);
    }
  edge = items[parent].start;
  for (gsize i = 0; i < children->length; i++)
    {
      CgInterval *child = &items[children->items[i]];
      CgCost *shift = &shifts[children->items[i]];
      const CgCost duration = child->end - child->start;

      edge = MAX (edge, cg_cost_add (child->start, *shift));
      *shift = edge - child->start;
      child->start = edge;
      edge = child->end = MIN (cg_cost_add (edge, duration), items[parent].end);
      if (child->end - child->start < duration)
        cg_repairs_add (reader->repairs, child->line,
                        _ ("“%.200s” is cut, as “%.200s” is too short for all that overlaps in it"),
                        cg_interval_get_name (child, reader),
                        cg_interval_get_name (&items[parent], reader));
    }
}

static void
move_siblings_apart (CgIntervalVector *intervals, const CgId *subtree_ends,
                     CgIntervalReader *reader)
{
  g_autofree CgCost *shifts = g_new0 (CgCost, intervals->length);
  g_auto (CgIdVector) children = { 0 };

  for (CgId parent = 0; parent < intervals->length; parent++)
    {
      children.length = 0;
      for (CgId child = parent + 1; child < subtree_ends[parent]; child = subtree_ends[child])
        cg_vector_push (&children, child);
      place_children (intervals->items, parent, &children, shifts, reader);
    }
}

CgId *
cg_intervals_nest (CgIntervals *self, CgIntervalReader *reader)
{
  CgInterval *items = self->intervals.items;
  CgId *subtree_ends = g_new0 (CgId, self->intervals.length + 1);
  g_auto (CgIdVector) open = { 0 };
  gboolean has_overlap = FALSE;

  sort (&self->intervals);
  order_ties (self, reader);
  for (CgId i = 0; i < self->intervals.length; i++)
    {
      for (; open.length > 0; subtree_ends[open.items[--open.length]] = i)
        {
          const CgInterval *outer = &items[cg_vector_last (&open)];

          if (outer->scope != items[i].scope || outer->end <= items[i].start)
            continue;
          if (items[i].end <= outer->end || cut_overshoot (self, reader, &items[i], outer))
            break;
          has_overlap = TRUE;
        }
      cg_vector_push (&open, i);
    }
  while (open.length > 0)
    subtree_ends[open.items[--open.length]] = (CgId) self->intervals.length;
  if (has_overlap)
    move_siblings_apart (&self->intervals, subtree_ends, reader);
  return subtree_ends;
}
