/* Pairs starts with their ends. An end closes the latest open start of its name. Starts that are
 * open inside that one are stranded: they end with it, unless an end of their own still comes. */
#include "formats/stacks/cg-intervals-private.h"

#include <glib/gi18n.h>

/* How far back a tag, or a stranded start, is looked for. It keeps the work linear. */
#define MAX_SEARCH 256

typedef struct
{
  CgId interval;
  CgId name;
  CgId tag;
} Start;

typedef CG_VECTOR (Start) StartVector;

typedef struct
{
  CgIntervalReader *reader;
  CgIntervals *intervals;
  StartVector open;
  StartVector stranded;
  CgIdVector subtree_ends; /* only while `is_tree` */
  gboolean is_tree;
} Pairing;

static int
compare_marks (gconstpointer first, gconstpointer second, gpointer data)
{
  const CgMark *a = first;
  const CgMark *b = second;

  return a->scope != b->scope ? CG_COMPARE (a->scope, b->scope) : CG_COMPARE (a->time, b->time);
}

static gboolean
are_sorted (const CgMarkVector *marks)
{
  for (gsize i = 1; i < marks->length; i++)
    if (compare_marks (&marks->items[i - 1], &marks->items[i], NULL) > 0)
      return FALSE;
  return TRUE;
}

/* Some programs write both marks when an interval ends. Sorting would lose which belong together.
 */
static gboolean
come_in_pairs (const CgMarkVector *marks)
{
  for (gsize i = 0; i + 1 < marks->length; i += 2)
    {
      const CgMark *start = &marks->items[i], *end = start + 1;

      if (start->function == CG_NONE || end->function != CG_NONE || end->scope != start->scope
          || end->time < start->time || (end->name != CG_EMPTY_STRING && end->name != start->name))
        return FALSE;
    }
  return marks->length % 2 == 0;
}

static CgInterval
begin_interval (const CgMark *start)
{
  return (CgInterval){ start->time,      start->time, start->function,
                       start->arguments, start->line, start->scope & 0x3fffffff,
                       CG_FIT_CUT };
}

static void
end_interval (CgInterval *interval, CgIntervalReader *reader, const CgMark *end)
{
  interval->end = end->time;
  interval->fitting = CG_FIT_BY_SHARE;
  interval->arguments =
      cg_interval_reader_join_arguments (reader, interval->arguments, end->arguments);
}

static guint32 *
get_n_open (Pairing *self, CgId name)
{
  CgIdVector *counts = &self->reader->n_open;

  while (counts->length <= name)
    cg_vector_push (counts, 0);
  return &counts->items[name];
}

static void
push (Pairing *self, const CgMark *mark)
{
  CgIntervalVector *intervals = &self->intervals->intervals;

  cg_vector_push (&self->open, ((Start){ (CgId) intervals->length, mark->name, mark->tag }));
  cg_vector_push (intervals, begin_interval (mark));
  if (self->is_tree)
    cg_vector_push (&self->subtree_ends, CG_NONE);
  ++*get_n_open (self, mark->name);
}

static CgInterval *
pop (Pairing *self, CgCost time)
{
  const Start top = self->open.items[--self->open.length];
  CgInterval *interval = &self->intervals->intervals.items[top.interval];

  --*get_n_open (self, top.name);
  if (self->is_tree)
    self->subtree_ends.items[top.interval] = (CgId) self->intervals->intervals.length;
  interval->end = MAX (time, interval->start);
  return interval;
}

/* The latest start that @end fits, among the last @depth; or CG_NONE. */
static CgId
find_start (const StartVector *starts, const CgMark *end, gboolean by_tag, gsize depth)
{
  for (gsize i = starts->length; i-- > 0 && depth-- > 0;)
    if ((end->name == CG_EMPTY_STRING || end->name == starts->items[i].name)
        && (!by_tag || end->tag == starts->items[i].tag))
      return (CgId) i;
  return CG_NONE;
}

static gboolean
close_open (Pairing *self, const CgMark *end, CgId position)
{
  if (position == CG_NONE)
    return FALSE;
  for (gsize i = position + 1; i < self->open.length; i++)
    cg_vector_push (&self->stranded, self->open.items[i]);
  while (self->open.length > position + 1)
    pop (self, end->time);
  end_interval (pop (self, end->time), self->reader, end);
  return TRUE;
}

static gboolean
close_stranded (Pairing *self, const CgMark *end, gboolean by_tag)
{
  const CgId position = find_start (&self->stranded, end, by_tag, MAX_SEARCH);
  Start *start;
  CgInterval *interval;

  if (position == CG_NONE)
    return FALSE;
  start = &self->stranded.items[position];
  interval = &self->intervals->intervals.items[start->interval];
  /* Ends at one time may come in any order. */
  self->is_tree &= interval->end == end->time;
  end_interval (interval, self->reader, end);
  interval->fitting = CG_FIT_SIBLING;
  memmove (start, start + 1, (--self->stranded.length - position) * sizeof *start);
  return TRUE;
}

static void
take_end (Pairing *self, const CgMark *end)
{
  /* The search for a name that is open pays for itself, as it strands all that it passes. */
  const gsize depth =
      end->name == CG_EMPTY_STRING || *get_n_open (self, end->name) > 0 ? G_MAXSIZE : 0;

  if (end->tag != 0
      && (close_open (self, end, find_start (&self->open, end, TRUE, MAX_SEARCH))
          || close_stranded (self, end, TRUE)))
    return;
  if (close_open (self, end, find_start (&self->open, end, FALSE, depth))
      || close_stranded (self, end, FALSE))
    return;
  if (end->name == CG_EMPTY_STRING)
    cg_repairs_add (self->reader->repairs, end->line,
                    _ ("An end comes while nothing is open, and is ignored"));
  else
    cg_repairs_add (self->reader->repairs, end->line,
                    _ ("“%.200s” ends without having begun, which is ignored"),
                    cg_symbols_get_string (self->reader->symbols, end->name));
}

static void
end_scope (Pairing *self, CgCost end_of_time)
{
  const CgInterval *intervals = self->intervals->intervals.items;

  for (gsize i = 0; i < self->stranded.length; i++)
    cg_repairs_add (
        self->reader->repairs, intervals[self->stranded.items[i].interval].line,
        _ ("“%.200s” never ends, and is closed with the event around it"),
        cg_interval_get_name (&intervals[self->stranded.items[i].interval], self->reader));
  self->stranded.length = 0;
  for (gsize i = 0; i < self->open.length; i++)
    cg_repairs_add (self->reader->repairs, intervals[self->open.items[i].interval].line,
                    _ ("“%.200s” never ends, and is stretched as far as the recording goes"),
                    cg_interval_get_name (&intervals[self->open.items[i].interval], self->reader));
  while (self->open.length > 0)
    pop (self, end_of_time);
}

static CgId *
pair_sorted (CgIntervals *intervals, CgIntervalReader *reader, CgCost end_of_time)
{
  const CgMarkVector *marks = &intervals->marks;
  Pairing self = { reader, intervals, .is_tree = intervals->intervals.length == 0 };

  for (gsize i = 0; i < marks->length; i++)
    {
      if (marks->items[i].function != CG_NONE)
        push (&self, &marks->items[i]);
      else
        take_end (&self, &marks->items[i]);
      if (i + 1 == marks->length || marks->items[i + 1].scope != marks->items[i].scope)
        end_scope (&self, end_of_time);
    }
  cg_vector_clear (&self.open);
  cg_vector_clear (&self.stranded);
  if (!self.is_tree)
    cg_vector_clear (&self.subtree_ends);
  return self.subtree_ends.items;
}

CgId *
cg_intervals_pair (CgIntervals *self, CgIntervalReader *reader, CgCost end_of_time)
{
  CgMarkVector *marks = &self->marks;
  const gboolean is_sorted = are_sorted (marks);
  CgId *subtree_ends = NULL;

  if (!is_sorted && come_in_pairs (marks))
    for (gsize i = 0; i < marks->length; i += 2)
      {
        CgInterval interval = begin_interval (&marks->items[i]);

        end_interval (&interval, reader, &marks->items[i + 1]);
        cg_intervals_add (self, reader, &interval);
      }
  else
    {
      if (!is_sorted)
        g_qsort_with_data (marks->items, (int) marks->length, sizeof (CgMark), compare_marks, NULL);
      subtree_ends = pair_sorted (self, reader, end_of_time);
    }
  cg_vector_clear (marks);
  return subtree_ends;
}
