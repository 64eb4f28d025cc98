#include "formats/stacks/cg-intervals.h"

typedef struct
{
  CgId frame;
  CgId inside; /* the frame, or its detail */
  CgCost end;
  CgCost own;
} Open;

typedef struct
{
  CgStacks *stacks;
  CgId track;
  CgId event;
  CgCost now;
  CG_VECTOR (Open) open;
} Walk;

void
cg_intervals_clear (CgIntervals *self)
{
  cg_vector_clear (&self->intervals);
  cg_vector_clear (&self->marks);
}

static int
compare_intervals (gconstpointer first, gconstpointer second, gpointer data)
{
  const CgInterval *a = first;
  const CgInterval *b = second;

  return a->start != b->start ? CG_COMPARE (a->start, b->start) : CG_COMPARE (b->end, a->end);
}

/* By start, the longer first, and otherwise in the file's order. */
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

static void
advance (Walk *self, CgCost now)
{
  if (self->open.length > 0)
    cg_vector_last (&self->open).own =
        cg_cost_add (cg_vector_last (&self->open).own, cg_cost_add (now, -self->now));
  self->now = now;
}

static void
enter (Walk *self, const CgInterval *interval, CgCost end)
{
  CgBuilder *builder = cg_stacks_get_builder (self->stacks);
  CgContext context = { .parent =
                            self->open.length > 0 ? cg_vector_last (&self->open).inside : CG_NONE,
                        .function = interval->function };
  const CgId frame = cg_builder_add_context (builder, &context);

  context = (CgContext){ frame, interval->function, interval->detail, 0, CG_CONTEXT_FRAGMENT };
  advance (self, interval->start);
  cg_vector_push (&self->open, ((Open){ frame,
                                        interval->detail != CG_EMPTY_STRING
                                            ? cg_builder_add_context (builder, &context)
                                            : frame,
                                        end, 0 }));
}

static void
leave (Walk *self, CgCost end)
{
  const Open *top;

  advance (self, end);
  top = &self->open.items[--self->open.length];
  if (top->inside != top->frame)
    cg_stacks_add (self->stacks, self->track, top->frame, self->event, 0, 1);
  cg_stacks_add (self->stacks, self->track, top->inside, self->event, top->own,
                 top->inside == top->frame);
}

/* Marks alone say how they nest, even where no time passes between them. */
static void
walk_marks (Walk *self, const CgIntervalVector *marks, CgCost end_of_time)
{
  for (gsize i = 0; i < marks->length; i++)
    if (marks->items[i].function != CG_NONE)
      enter (self, &marks->items[i], end_of_time);
    else if (self->open.length > 0)
      leave (self, marks->items[i].start);
}

static void
pair_marks (CgIntervals *self, CgCost end_of_time)
{
  g_auto (CgIdVector) open = { 0 };

  for (gsize i = 0; i < self->marks.length; i++)
    if (self->marks.items[i].function != CG_NONE)
      {
        cg_vector_push (&open, (CgId) self->intervals.length);
        cg_vector_push (&self->intervals, self->marks.items[i]);
        cg_vector_last (&self->intervals).end = end_of_time;
      }
    else if (open.length > 0)
      self->intervals.items[open.items[--open.length]].end = self->marks.items[i].start;
  cg_vector_clear (&self->marks);
}

static gsize
walk_intervals (Walk *self, const CgIntervalVector *intervals)
{
  gsize n_clipped = 0;

  for (gsize i = 0; i < intervals->length; i++)
    {
      const CgInterval *interval = &intervals->items[i];
      CgCost end = interval->end;

      while (self->open.length > 0 && cg_vector_last (&self->open).end <= interval->start)
        leave (self, cg_vector_last (&self->open).end);
      if (self->open.length > 0 && end > cg_vector_last (&self->open).end)
        {
          end = cg_vector_last (&self->open).end;
          n_clipped++;
        }
      enter (self, interval, end);
    }
  return n_clipped;
}

gsize
cg_intervals_flush (CgIntervals *self, CgStacks *stacks, CgId track, CgId event, CgCost end_of_time)
{
  Walk walk = { stacks, track, event, .now = 0 };
  gsize n_clipped = 0;

  sort (&self->marks);
  if (self->intervals.length == 0)
    walk_marks (&walk, &self->marks, end_of_time);
  else
    {
      pair_marks (self, end_of_time);
      sort (&self->intervals);
      n_clipped = walk_intervals (&walk, &self->intervals);
    }
  while (walk.open.length > 0)
    leave (&walk, cg_vector_last (&walk.open).end);
  cg_vector_clear (&walk.open);
  cg_intervals_clear (self);
  return n_clipped;
}
