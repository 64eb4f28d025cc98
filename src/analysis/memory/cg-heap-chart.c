#include "analysis/memory/cg-heap-chart.h"

/* Of the highest total, for a function to get a band. */
#define LEAST_BAND_SHARE 0.01

CgId
cg_analysis_find_heap_part (const CgAnalysis *analysis)
{
  const CgAnalysis *own = cg_analysis_get_own (analysis);

  for (CgId part = 0; part < cg_profile_count_parts (own->profile); part++)
    if (cg_figures_has_part (own->figures, part)
        && cg_profile_get_records (own->profile, part)->heap_log != NULL)
      return part;
  return CG_NONE;
}

/* Returns each block's function, or @nobody. */
static CgId *
dup_holders (const CgHeapChart *self, const CgViewState *state, CgId nobody)
{
  g_autoptr (CgOwnership) ownership =
      cg_ownership_dup (self->profile, state->mine, state->not_mine);
  const CgSymbol *functions = cg_profile_get_symbols (self->profile)->functions.items;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  g_autofree CgId *of_context = g_new0 (CgId, n_contexts + 1);
  CgId *of_block = g_new0 (CgId, self->log->contexts.length + 1);

  for (CgId i = 0; i < n_contexts; i++)
    of_context[i] = cg_ownership_is_mine (ownership, contexts[i].function)
                        ? functions[contexts[i].function].canonical
                    : contexts[i].parent != CG_NONE ? of_context[contexts[i].parent]
                                                    : nobody;
  for (gsize block = 0; block < self->log->contexts.length; block++)
    of_block[block] = of_context[self->log->contexts.items[block]];
  return of_block;
}

/* Fills @most with the most that each holder has at any time. */
static void
measure_holders (const CgHeapLog *log, const CgId *holders, CgId n_holders, CgCost *most)
{
  g_autofree CgCost *held = g_new0 (CgCost, n_holders);

  for (CgId tick = 0, first = 0; tick < cg_heap_log_count_ticks (log); tick++)
    {
      const CgId end = cg_heap_log_get_first_step (log, tick + 1);

      for (CgId i = first; i < end; i++)
        {
          const CgId holder = holders[cg_heap_step_get_block (log->steps.items[i])];

          held[holder] =
              cg_cost_add (held[holder], cg_heap_log_get_change (log, log->steps.items[i]));
          most[holder] = MAX (most[holder], held[holder]);
        }
      for (CgId i = first; log->kind == CG_HEAP_SNAPSHOTS && i < end; i++)
        held[holders[cg_heap_step_get_block (log->steps.items[i])]] = 0;
      first = end;
    }
}

/* Returns each block's band, which is CG_MAX_HEAP_BANDS for the rest. */
static guint8 *
choose_bands (CgHeapChart *self, const CgViewState *state)
{
  const CgId n_functions = cg_symbols_count_functions (cg_profile_get_symbols (self->profile));
  g_autofree CgId *holders = dup_holders (self, state, n_functions);
  g_autofree CgCost *most = g_new0 (CgCost, n_functions + 1);
  guint8 *bands = g_new0 (guint8, self->log->contexts.length + 1);

  measure_holders (self->log, holders, n_functions + 1, most);
  most[n_functions] = cg_cost_scale (self->highest, LEAST_BAND_SHARE);
  while (self->n_bands < CG_MAX_HEAP_BANDS)
    {
      CgId largest = n_functions;

      for (CgId function = 0; function < n_functions; function++)
        largest = most[function] > most[largest] ? function : largest;
      if (largest == n_functions)
        break;
      self->functions[self->n_bands++] = largest;
      most[largest] = 0;
    }
  for (gsize block = 0; block < self->log->contexts.length; block++)
    {
      bands[block] = CG_MAX_HEAP_BANDS;
      for (guint band = 0; band < self->n_bands; band++)
        if (self->functions[band] == holders[block])
          bands[block] = (guint8) band;
    }
  return bands;
}

/* What each band holds after the steps before `next`. */
typedef struct
{
  const CgHeapLog *log;
  const guint8 *bands;
  CgId next;
  CgCost total;
  CgCost held[CG_MAX_HEAP_BANDS + 1];
} Replay;

static inline void
take_step (Replay *self)
{
  const CgId step = self->log->steps.items[self->next++];
  const CgCost change = cg_heap_log_get_change (self->log, step);
  CgCost *held = &self->held[self->bands[cg_heap_step_get_block (step)]];

  *held = cg_cost_add (*held, change);
  self->total = cg_cost_add (self->total, change);
}

static void
go_to_height (Replay *self, CgId tick)
{
  const CgHeapLog *log = self->log;
  const gboolean is_snapshot = log->kind == CG_HEAP_SNAPSHOTS;

  if (is_snapshot)
    *self = (Replay){ log, self->bands, .next = log->first_steps.items[tick] };
  while (self->next < log->first_steps.items[tick])
    take_step (self);
  while (self->next < cg_heap_log_get_first_step (log, tick + 1)
         && (is_snapshot || self->total < log->heights.items[tick]))
    take_step (self);
}

static void
add_columns (CgHeapChart *self, const guint8 *bands, guint n_columns)
{
  const CgHeapLog *log = self->log;
  const CgTime width = MAX (cg_vector_last (&log->times) / n_columns, 1);
  Replay replay = { log, .bands = bands };

  for (CgId first = 0, end; first < cg_heap_log_count_ticks (log); first = end)
    {
      CgId shown = first;
      CgHeapColumn *column;

      for (end = first + 1; log->kind == CG_HEAP_ALLOCATIONS && end < cg_heap_log_count_ticks (log)
                            && log->times.items[end] - log->times.items[first] < width;
           end++)
        shown = log->heights.items[end] > log->heights.items[shown] ? end : shown;
      if (shown == log->peak)
        self->peak = (CgId) self->columns.length;
      go_to_height (&replay, shown);
      column = cg_vector_extend (&self->columns, 1);
      *column = (CgHeapColumn){ log->times.items[first], log->times.items[shown],
                                log->heights.items[shown],
                                .has_detail = cg_heap_log_has_detail (log, shown) };
      column->is_quiet = log->first_steps.items[first] == cg_heap_log_get_first_step (log, end);
      memcpy (column->held, replay.held, sizeof column->held);
    }
}

static void
swap_with_lower_band (CgHeapChart *self, guint band)
{
  const CgId function = self->functions[band];

  self->functions[band] = self->functions[band - 1];
  self->functions[band - 1] = function;
  for (gsize i = 0; i < self->columns.length; i++)
    {
      CgCost *held = self->columns.items[i].held;
      const CgCost upper = held[band];

      held[band] = held[band - 1];
      held[band - 1] = upper;
    }
}

static double
measure_area (const CgHeapChart *self, guint band)
{
  double area = 0;

  for (gsize i = 0; i < self->columns.length; i++)
    area += (double) self->columns.items[i].held[band];
  return area;
}

/* A short spike at the bottom would throw all that lies on it about. */
static void
sort_bands (CgHeapChart *self)
{
  for (guint next = 1; next < self->n_bands; next++)
    for (guint band = next; band > 0 && measure_area (self, band) > measure_area (self, band - 1);
         band--)
      swap_with_lower_band (self, band);
}

CgHeapChart *
cg_heap_chart_new (const CgAnalysis *analysis, CgId part, guint n_columns)
{
  CgHeapChart *self = g_atomic_rc_box_new0 (CgHeapChart);
  g_autofree guint8 *bands = NULL;

  self->profile = g_object_ref (analysis->profile);
  self->log = cg_profile_get_records (self->profile, part)->heap_log;
  self->part = part;
  self->run = cg_range_limit (CG_WHOLE_RUN, self->profile);
  self->peak = CG_NONE;
  for (CgId tick = 0; tick < cg_heap_log_count_ticks (self->log); tick++)
    self->highest = MAX (self->highest, self->log->heights.items[tick]);
  bands = choose_bands (self, analysis->state);
  add_columns (self, bands, n_columns);
  sort_bands (self);
  return self;
}

CgHeapChart *
cg_heap_chart_ref (CgHeapChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_chart (gpointer data)
{
  CgHeapChart *self = data;

  cg_vector_clear (&self->columns);
  g_object_unref (self->profile);
}

void
cg_heap_chart_unref (CgHeapChart *self)
{
  g_atomic_rc_box_release_full (self, clear_chart);
}

CgId
cg_heap_chart_find_column (const CgHeapChart *self, CgTime time)
{
  const CgHeapColumn *columns = self->columns.items;
  CgId found = CG_NONE;

  for (CgId i = 0; i < self->columns.length; i++)
    {
      if (!columns[i].has_detail)
        continue;
      /* Of snapshots at one time, a moment shows the peak or the highest. */
      if (found != CG_NONE && columns[i].start == columns[found].start)
        found = found != self->peak && (i == self->peak || columns[i].total > columns[found].total)
                    ? i
                    : found;
      else if (found == CG_NONE || columns[i].start <= time
               || (self->log->kind == CG_HEAP_SNAPSHOTS
                   && columns[i].start - time < time - columns[found].start))
        found = i;
    }
  return found;
}

CgId
cg_heap_chart_step (const CgHeapChart *self, CgId column, int direction)
{
  const CgHeapColumn *columns = self->columns.items;

  for (CgId i = column + (CgId) direction; i < self->columns.length; i += (CgId) direction)
    if (columns[i].has_detail && columns[i].moment != columns[column].moment)
      return i;
  return column;
}
