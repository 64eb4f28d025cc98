#include "model/cg-heap-log.h"

#include "base/cg-error.h"
#include "model/cg-series.h"

#include <glib/gi18n.h>

const char *const cg_heap_log_kind_names[] = { "allocations", "snapshots", NULL };
const char *const cg_axis_unit_names[] = { "nanoseconds", "instructions", "bytes", NULL };

CgHeapLog *
cg_heap_log_new (CgHeapLogKind kind, CgAxisUnit axis_unit)
{
  CgHeapLog *self = g_atomic_rc_box_new0 (CgHeapLog);

  self->kind = kind;
  self->axis_unit = axis_unit;
  self->peak = CG_NONE;
  return self;
}

CgHeapLog *
cg_heap_log_copy (const CgHeapLog *self)
{
  CgHeapLog *copy = cg_heap_log_new (self->kind, self->axis_unit);

  cg_vector_append (&copy->sizes, &self->sizes);
  cg_vector_append (&copy->contexts, &self->contexts);
  cg_vector_append (&copy->steps, &self->steps);
  cg_vector_append (&copy->times, &self->times);
  cg_vector_append (&copy->first_steps, &self->first_steps);
  cg_vector_append (&copy->heights, &self->heights);
  copy->peak = self->peak;
  return copy;
}

CgHeapLog *
cg_heap_log_ref (CgHeapLog *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_log (gpointer data)
{
  CgHeapLog *self = data;

  cg_vector_clear (&self->sizes);
  cg_vector_clear (&self->contexts);
  cg_vector_clear (&self->steps);
  cg_vector_clear (&self->times);
  cg_vector_clear (&self->first_steps);
  cg_vector_clear (&self->heights);
}

void
cg_heap_log_unref (CgHeapLog *self)
{
  g_atomic_rc_box_release_full (self, clear_log);
}

CgId
cg_heap_log_add_block (CgHeapLog *self, CgCost size, CgId context)
{
  cg_vector_push (&self->sizes, size);
  cg_vector_push (&self->contexts, context);
  return (CgId) self->sizes.length - 1;
}

void
cg_heap_log_add_tick (CgHeapLog *self, CgTime time, CgCost height)
{
  const CgTime earliest = self->times.length > 0 ? cg_vector_last (&self->times) : 0;

  cg_vector_push (&self->times, CLAMP (time, earliest, CG_TIME_MAX));
  cg_vector_push (&self->first_steps, (CgId) self->steps.length);
  cg_vector_push (&self->heights, height);
}

gboolean
cg_heap_log_check_limits (const CgHeapLog *self, GError **error)
{
  if (self->steps.length > CG_MAX_HEAP_STEPS)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT,
                         _ ("The profile is past the limit of a billion allocations and frees"));
  else if (MAX (self->sizes.length, self->times.length) > CG_MAX_HEAP_ROWS)
    g_set_error_literal (
        error, CG_ERROR, CG_ERROR_LIMIT,
        _ ("The profile is past the limit of 67 million kinds of block or timestamps"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
frees_only_what_is_held (const CgHeapLog *self)
{
  g_autofree CgId *held = g_new0 (CgId, self->sizes.length + 1);

  for (gsize i = 0; i < self->steps.length; i++)
    {
      const CgId block = cg_heap_step_get_block (self->steps.items[i]);

      if (block >= self->sizes.length)
        return FALSE;
      if (!cg_heap_step_frees (self->steps.items[i]))
        held[block]++;
      else if (self->kind == CG_HEAP_SNAPSHOTS || held[block]-- == 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
cg_heap_log_is_valid (const CgHeapLog *self, CgId n_contexts)
{
  const gsize n_ticks = self->times.length;

  if (!cg_heap_log_check_limits (self, NULL) || self->contexts.length != self->sizes.length
      || n_ticks == 0 || self->first_steps.length != n_ticks || self->heights.length != n_ticks
      || (self->peak != CG_NONE && self->peak >= n_ticks))
    return FALSE;
  for (gsize block = 0; block < self->sizes.length; block++)
    if (self->sizes.items[block] < 0 || self->contexts.items[block] >= n_contexts)
      return FALSE;
  for (CgId tick = 0; tick < n_ticks; tick++)
    if (self->times.items[tick] < (tick > 0 ? self->times.items[tick - 1] : 0)
        || self->times.items[tick] > CG_TIME_MAX || self->heights.items[tick] < 0
        || self->first_steps.items[tick] > cg_heap_log_get_first_step (self, tick + 1))
      return FALSE;
  return frees_only_what_is_held (self);
}

static void
measure_heights (CgHeapLog *self)
{
  CgCost held = 0;
  CgId i = 0;

  for (; i < self->first_steps.items[0]; i++)
    held = cg_cost_add (held, cg_heap_log_get_change (self, self->steps.items[i]));
  for (CgId tick = 0; tick < cg_heap_log_count_ticks (self); tick++)
    {
      const CgId end = cg_heap_log_get_first_step (self, tick + 1);
      CgCost highest = MAX (held, 0);

      for (; i < end; i++)
        {
          held = cg_cost_add (held, cg_heap_log_get_change (self, self->steps.items[i]));
          highest = MAX (highest, held);
        }
      self->heights.items[tick] = highest;
    }
}

/* The file's own peak wins: Massif chooses it with the allocator's overhead. */
static CgId
find_highest_among (const CgHeapLog *self, CgId first, CgId end)
{
  CgId highest = CG_NONE;

  if (self->peak >= first && self->peak < end)
    return self->peak;
  for (CgId tick = first; tick < end; tick++)
    if (cg_heap_log_has_detail (self, tick)
        && (highest == CG_NONE || self->heights.items[tick] > self->heights.items[highest]))
      highest = tick;
  return highest;
}

void
cg_heap_log_seal (CgHeapLog *self)
{
  cg_vector_shrink (&self->steps);
  if (self->kind == CG_HEAP_ALLOCATIONS)
    {
      measure_heights (self);
      self->peak = CG_NONE;
    }
  self->peak = find_highest_among (self, 0, cg_heap_log_count_ticks (self));
}

CgId
cg_heap_log_find_highest (const CgHeapLog *self, CgRange range)
{
  const CgId first = cg_times_find (&self->times, 0, range.from);
  CgId tick = find_highest_among (self, first, cg_times_find (&self->times, first, range.to));

  if (tick != CG_NONE)
    return tick;
  for (tick = first - 1; tick != CG_NONE && !cg_heap_log_has_detail (self, tick);)
    tick--;
  return tick;
}
