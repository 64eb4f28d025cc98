#include "model/cg-heap-sums.h"

#include "model/cg-heap-events.h"

/* How many blocks of one kind. */
typedef struct
{
  CgId held;
  CgId allocated;
  CgId temporary;
  CgId left;
} Tally;

/* The steps of the ticks that lie in a range. */
typedef struct
{
  CgId first;
  CgId end;
} Steps;

static Steps
find_steps (const CgHeapLog *self, CgRange range)
{
  const CgId first = cg_times_find (&self->times, 0, range.from);

  return (
      Steps){ cg_heap_log_get_first_step (self, first),
              cg_heap_log_get_first_step (self, cg_times_find (&self->times, first, range.to)) };
}

/* Returns by how many bytes the steps change what is held. */
static CgCost
hold (const CgHeapLog *self, Steps steps, Tally *tallies)
{
  CgCost held = 0;

  for (CgId i = steps.first; i < steps.end; i++)
    {
      const CgId step = self->steps.items[i];

      tallies[cg_heap_step_get_block (step)].held += cg_heap_step_frees (step) ? (CgId) -1 : 1;
      held = cg_cost_add (held, cg_heap_log_get_change (self, step));
    }
  return held;
}

/* A block is temporary if the very next step frees it. That counts where it is freed. */
static void
count_turnover (const CgHeapLog *self, Steps steps, Tally *tallies)
{
  CgId previous =
      steps.first > self->first_steps.items[0] ? self->steps.items[steps.first - 1] : CG_NONE;

  for (CgId i = steps.first; i < steps.end; i++)
    {
      const CgId step = self->steps.items[i];
      const CgId frees = cg_heap_step_frees (step) ? 1 : 0;
      Tally *tally = &tallies[cg_heap_step_get_block (step)];

      /* Without branches, which a busy heap makes unpredictable. */
      tally->allocated += 1 - frees;
      tally->temporary += frees & (previous == step - 1);
      tally->left += 1 - frees - (frees & (tally->left > 0));
      previous = step;
    }
}

/* Stops where the tick first reaches its height. */
static void
hold_at_height (const CgHeapLog *self, CgId tick, Tally *tallies)
{
  const CgId end = cg_heap_log_get_first_step (self, tick + 1);
  CgId i = self->first_steps.items[tick];

  for (CgCost held = hold (self, (Steps){ 0, i }, tallies);
       i < end && held < self->heights.items[tick]; i++)
    held = cg_cost_add (held, hold (self, (Steps){ i, i + 1 }, tallies));
}

static void
hold_highest (const CgHeapLog *self, CgRange range, Tally *tallies)
{
  const CgId tick = cg_heap_log_find_highest (self, range);

  if (tick == CG_NONE)
    return;
  if (self->kind == CG_HEAP_SNAPSHOTS)
    hold (self,
          (Steps){ self->first_steps.items[tick], cg_heap_log_get_first_step (self, tick + 1) },
          tallies);
  else if (self->times.items[tick] < range.from)
    hold (self, (Steps){ 0, cg_heap_log_get_first_step (self, tick + 1) }, tallies);
  else
    hold_at_height (self, tick, tallies);
}

static CgCost
get_height_in (const CgHeapLog *self, CgRange range)
{
  const CgId tick = cg_heap_log_find_highest (self, range);

  return tick != CG_NONE && cg_range_contains (range, self->times.items[tick])
             ? self->heights.items[tick]
             : -1;
}

static void
tally_rest (const CgHeapLog *self, CgRange range, Tally *tallies)
{
  const CgRange before = { 0, range.from }, after = { range.to, G_MAXINT64 };
  const CgRange higher =
      get_height_in (self, after) > get_height_in (self, before) ? after : before;

  if (get_height_in (self, higher) >= 0)
    hold_highest (self, higher, tallies);
  if (self->kind == CG_HEAP_SNAPSHOTS)
    return;
  count_turnover (self, find_steps (self, before), tallies);
  count_turnover (self, find_steps (self, after), tallies);
}

static CgCost
get_cost (const Tally *tally, CgHeapEvent event, CgCost size)
{
  switch (event)
    {
    case CG_HEAP_LEAKED:
      return cg_cost_multiply (tally->left, size);
    case CG_HEAP_ALLOCATED:
      return cg_cost_multiply (tally->allocated, size);
    case CG_HEAP_N_ALLOCATED:
      return tally->allocated;
    case CG_HEAP_N_TEMPORARY:
      return tally->temporary;
    default:
      return cg_cost_multiply (tally->held, size);
    }
}

void
cg_heap_log_sum (const CgHeapLog *self, CgRange range, gboolean is_rest,
                 const CgContextImage *images, CgBuilder *builder, const CgRecords *records)
{
  g_autofree Tally *tallies = g_new0 (Tally, self->sizes.length + 1);

  if (is_rest)
    tally_rest (self, range, tallies);
  else
    hold_highest (self, range, tallies);
  if (!is_rest && self->kind == CG_HEAP_ALLOCATIONS)
    count_turnover (self, find_steps (self, range), tallies);

  for (CgHeapEvent event = 0; event <= CG_HEAP_HELD; event++)
    {
      const CgId column = cg_records_find_column (
          records, cg_profile_find_heap_event (cg_builder_get_profile (builder), event));

      for (gsize block = 0; column != CG_NONE && block < self->sizes.length; block++)
        {
          const CgId own = self->contexts.items[block];
          const CgId context = images != NULL ? images[own].context : own;
          const CgCost cost = get_cost (&tallies[block], event, self->sizes.items[block]);

          if (cost != 0 && context != CG_NONE)
            cg_builder_add_context_value (builder, context, 0, column, cost);
        }
    }
}

void
cg_builder_add_heap_log (CgBuilder *builder, CgHeapLog *log, const CgRecords *records)
{
  cg_heap_log_seal (log);
  /* A range shares the graph of the whole run, which so must have every stack. */
  for (gsize block = 0; records->columns.length > 0 && block < log->contexts.length; block++)
    cg_builder_add_context_value (builder, log->contexts.items[block], 0, 0, 0);
  cg_heap_log_sum (log, CG_WHOLE_RUN, FALSE, NULL, builder, records);
  cg_builder_share_heap_log (builder, log);
}

static void
inherit_blocks (CgHeapLog *cut, const CgHeapLog *whole, CgId end)
{
  g_autofree Tally *tallies = g_new0 (Tally, whole->sizes.length + 1);

  hold (whole, (Steps){ 0, end }, tallies);
  for (CgId block = 0; block < whole->sizes.length; block++)
    for (CgId i = 0; i < tallies[block].held; i++)
      cg_heap_log_add_step (cut, block, FALSE);
}

static void
copy_tick (CgHeapLog *cut, const CgHeapLog *whole, CgId tick, CgTime start)
{
  if (tick == whole->peak)
    cut->peak = cg_heap_log_count_ticks (cut);
  cg_heap_log_add_tick (cut, whole->times.items[tick] - start, whole->heights.items[tick]);
  for (CgId i = whole->first_steps.items[tick]; i < cg_heap_log_get_first_step (whole, tick + 1);
       i++)
    cg_vector_push (&cut->steps, whole->steps.items[i]);
}

CgHeapLog *
cg_heap_log_cut (const CgHeapLog *self, CgRange range)
{
  CgHeapLog *cut = cg_heap_log_new (self->kind, self->axis_unit);
  const CgId first = cg_times_find (&self->times, 0, range.from);
  const CgId end = cg_times_find (&self->times, first, range.to);
  const CgId highest = cg_heap_log_find_highest (self, range);

  cg_vector_append (&cut->sizes, &self->sizes);
  cg_vector_append (&cut->contexts, &self->contexts);
  if (self->kind == CG_HEAP_ALLOCATIONS)
    inherit_blocks (cut, self, cg_heap_log_get_first_step (self, first));
  else if (highest < first)
    copy_tick (cut, self, highest, range.from);
  for (CgId tick = first; tick < end; tick++)
    copy_tick (cut, self, tick, range.from);
  if (cg_heap_log_count_ticks (cut) == 0)
    cg_heap_log_add_tick (cut, 0, 0);
  return cut;
}
