#include "formats/stacks/cg-intervals-private.h"

#include "base/cg-sort.h"

typedef struct
{
  CgId interval;
  CgId frame;
  CgId inside; /* the frame, or its detail */
  CgCost own;
} Open;

/* A row in which outermost intervals follow each other. */
typedef struct
{
  CgCost end;
  guint number;
} Layer;

typedef struct
{
  CgIntervalReader *reader;
  const CgIntervalTarget *target;
  const CgInterval *intervals;
  const CgId *subtree_ends;
  CG_VECTOR (Open) open;
  CgCost end_of_first_layer;
  CG_VECTOR (Layer) layers; /* the others, as a heap with the earliest end first */
} Walk;

CgIntervalReader *
cg_interval_reader_new (CgStacks *stacks, CgRepairs *repairs)
{
  CgIntervalReader *self = g_new0 (CgIntervalReader, 1);

  self->stacks = stacks;
  self->symbols = cg_builder_get_symbols (cg_stacks_get_builder (stacks));
  self->repairs = repairs;
  cg_vector_push (&self->arguments, (CgArguments){ CG_EMPTY_STRING });
  cg_vector_reserve (&self->argument_text, 1);
  return self;
}

void
cg_interval_reader_free (CgIntervalReader *self)
{
  cg_vector_clear (&self->arguments);
  cg_vector_clear (&self->argument_text);
  cg_vector_clear (&self->n_open);
  g_free (self);
}

static CgSpan
get_argument_text (const CgIntervalReader *self, CgId arguments)
{
  const char *start = self->argument_text.items + self->arguments.items[arguments].start;

  return (CgSpan){ start, start + self->arguments.items[arguments].length };
}

CgId
cg_interval_reader_keep_arguments (CgIntervalReader *self, CgId detail, CgSpan text)
{
  const gsize length = cg_span_length (text);
  const CgId last = (CgId) self->arguments.length - 1;

  if (detail == CG_EMPTY_STRING && length == 0)
    return 0;
  if (detail == self->arguments.items[last].detail
      && cg_span_equal (text, get_argument_text (self, last)))
    return last;
  cg_vector_push (&self->arguments,
                  ((CgArguments){ detail, (guint32) length, self->argument_text.length }));
  if (length > 0)
    memcpy (cg_vector_extend (&self->argument_text, length), text.start, length);
  return last + 1;
}

CgId
cg_interval_reader_join_arguments (CgIntervalReader *self, CgId first, CgId second)
{
  const CgSpan a = get_argument_text (self, first), b = get_argument_text (self, second);
  g_autofree char *text = NULL;

  if (cg_span_length (b) == 0 || cg_span_equal (a, b))
    return first;
  text = g_strdup_printf ("%.*s%s%.*s", (int) cg_span_length (a), a.start,
                          cg_span_length (a) > 0 ? "\n" : "", (int) cg_span_length (b), b.start);
  return cg_interval_reader_keep_arguments (self, self->arguments.items[first].detail,
                                            cg_span_of (text));
}

void
cg_interval_reader_expect_inner_first (CgIntervalReader *self)
{
  self->expects_inner_first = TRUE;
}

static inline gboolean
holds (const CgInterval *outer, const CgInterval *inner)
{
  return outer->start <= inner->start && inner->end <= outer->end && inner->start < inner->end;
}

void
cg_intervals_add (CgIntervals *self, CgIntervalReader *reader, const CgInterval *interval)
{
  if (self->intervals.length > 0)
    {
      const CgInterval *previous = &cg_vector_last (&self->intervals);
      const int evidence = holds (interval, previous) - holds (previous, interval);

      self->n_inner_first += evidence;
      reader->n_inner_first += evidence;
    }
  cg_vector_push (&self->intervals, *interval);
}

void
cg_intervals_clear (CgIntervals *self)
{
  cg_vector_clear (&self->intervals);
  cg_vector_clear (&self->marks);
}

/* It has no cost until a filter gives each detail a row of its own: see cg-details.h. */
static void
add_detail_function (CgBuilder *builder, CgId function, CgId detail)
{
  CgSymbols *symbols = cg_builder_get_symbols (builder);

  cg_symbols_add_function (symbols, detail, CG_EMPTY_STRING,
                           symbols->functions.items[function].name);
}

static void
enter (Walk *self, CgId id)
{
  CgStacks *stacks = self->reader->stacks;
  const CgInterval *interval = &self->intervals[id];
  const CgId detail = self->reader->arguments.items[interval->arguments].detail;
  Open *parent = self->open.length > 0 ? &cg_vector_last (&self->open) : NULL;
  CgContext context = { .parent = parent != NULL ? parent->inside : CG_NONE,
                        .function = interval->function };
  Open open = { id, cg_builder_add_context (cg_stacks_get_builder (stacks), &context),
                .own = interval->end - interval->start };

  context = (CgContext){ open.frame, interval->function, detail, .kind = CG_CONTEXT_FRAGMENT };
  open.inside = detail != CG_EMPTY_STRING
                    ? cg_builder_add_context (cg_stacks_get_builder (stacks), &context)
                    : open.frame;
  if (detail != CG_EMPTY_STRING)
    add_detail_function (cg_stacks_get_builder (stacks), interval->function, detail);
  if (parent != NULL)
    parent->own -= open.own;
  cg_vector_push (&self->open, open);
  if (self->target->is_time)
    cg_stacks_begin_interval (stacks, self->target->track, open.inside, self->target->event,
                              interval->start,
                              get_argument_text (self->reader, interval->arguments));
}

static void
leave (Walk *self)
{
  CgStacks *stacks = self->reader->stacks;
  const CgIntervalTarget *target = self->target;
  const Open *top = &self->open.items[--self->open.length];

  if (target->is_time)
    {
      cg_stacks_end_interval (stacks, target->track, target->event,
                              self->intervals[top->interval].end);
      return;
    }
  if (top->inside != top->frame)
    cg_stacks_add (stacks, target->track, top->frame, target->event, 0, 1);
  cg_stacks_add (stacks, target->track, top->inside, target->event, top->own,
                 top->inside == top->frame);
}

/* Returns a layer that is free when @root starts, and books it. Roots come in the order of time. */
static guint
book_layer (Walk *self, const CgInterval *root)
{
  Layer layer = { root->end, (guint) self->layers.length + 1 };
  Layer *heap;
  gsize i = 0;

  if (self->end_of_first_layer <= root->start)
    {
      self->end_of_first_layer = root->end;
      return 0;
    }
  if (self->layers.length == 0 || self->layers.items[0].end > root->start)
    {
      cg_vector_push (&self->layers, layer);
      heap = self->layers.items;
      for (i = self->layers.length - 1; i > 0 && heap[(i - 1) / 2].end > layer.end; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    }
  else
    {
      heap = self->layers.items;
      layer.number = heap[0].number;
      for (gsize child; (child = 2 * i + 1) < self->layers.length; i = child)
        {
          child += child + 1 < self->layers.length && heap[child + 1].end < heap[child].end;
          if (heap[child].end >= layer.end)
            break;
          heap[i] = heap[child];
        }
    }
  heap[i] = layer;
  return layer.number;
}

static void
walk_root (Walk *self, CgId root)
{
  if (self->target->is_time)
    cg_stacks_set_layer (self->reader->stacks, self->target->track,
                         book_layer (self, &self->intervals[root]));
  for (CgId id = root; id < self->subtree_ends[root]; id++)
    {
      enter (self, id);
      while (self->open.length > 0
             && self->subtree_ends[cg_vector_last (&self->open).interval] == id + 1)
        leave (self);
    }
}

/* Scopes follow each other in the tree, but not in time. */
static void
sort_by_start (CgIdVector *roots, const CgIntervalVector *intervals)
{
  g_autofree CgCost *starts = g_new (CgCost, intervals->length);

  for (gsize i = 0; i < intervals->length; i++)
    starts[i] = intervals->items[i].start;
  cg_sort_by_cost (roots->items, roots->length, starts, TRUE);
}

void
cg_intervals_flush (CgIntervals *self, CgIntervalReader *reader, const CgIntervalTarget *target)
{
  g_autofree CgId *subtree_ends = cg_intervals_pair (self, reader, target->end_of_time);
  g_auto (CgIdVector) roots = { 0 };
  Walk walk = { reader, target, .end_of_first_layer = -CG_COST_MAX };

  if (subtree_ends == NULL)
    subtree_ends = cg_intervals_nest (self, reader);
  walk.intervals = self->intervals.items;
  walk.subtree_ends = subtree_ends;
  for (CgId root = 0; root < self->intervals.length; root = subtree_ends[root])
    cg_vector_push (&roots, root);
  if (roots.length > 0 && walk.intervals[0].scope != cg_vector_last (&self->intervals).scope)
    sort_by_start (&roots, &self->intervals);
  for (gsize i = 0; i < roots.length; i++)
    walk_root (&walk, roots.items[i]);
  cg_vector_clear (&walk.open);
  cg_vector_clear (&walk.layers);
  cg_intervals_clear (self);
}
