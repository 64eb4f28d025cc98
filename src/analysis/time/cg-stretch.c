/* The run is cut into slices, and each candidate's inclusive cost is summed for each slice. Its
 * stretch is the run of slices in which it most exceeds a fixed share of the total: the largest sum
 * of a subarray. The best stretch is then sliced again, for exact ends. */
#include "analysis/time/cg-stretch.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/time/cg-scope.h"
#include "base/cg-sort.h"
#include "model/cg-series-sums.h"

#define N_SLICES 256
#define MAX_CANDIDATES 64 /* a bit for each */

#define LEAST_SHARE_OF_RUN 0.01
#define MOST_SHARE_OF_RUN 0.5
#define LEAST_SHARE_INSIDE 0.3
#define LEAST_CONTRAST 8
#define LEAST_PART_INSIDE 0.6 /* of all of the function's cost */
#define MOST_PART_OF_TIME 0.35
#define LEAST_LIKENESS 0.4
#define LEAST_SAMPLES 20
/* Of a caller and a callee that differ by less, the callee says more. */
#define NEARLY_ALL 0.85

typedef struct
{
  double total;
  double n_samples; /* an interval is exact, and counts as enough of them */
  double costs[MAX_CANDIDATES];
} Slice;

typedef struct
{
  const CgFigures *figures;
  CgProfile *profile;
  CgIdVector candidates;
  guint64 *masks; /* for each context, the candidates on its stack */
  CgId depths[MAX_CANDIDATES];
  CgSeriesSums *sums;
  CgRange range; /* that the slices divide */
  Slice slices[N_SLICES];
} Search;

typedef struct
{
  guint candidate;
  guint first;
  guint end;
  double cost;
  double total;
  double n_samples;
} Burst;

static void
choose_candidates (Search *self)
{
  const CgFigures *figures = self->figures;

  for (CgId function = 0; function < figures->graph->n_functions; function++)
    {
      const double share = cg_figures_get_share (figures, figures->inclusive[function]);

      if (share >= LEAST_SHARE_OF_RUN && share <= MOST_SHARE_OF_RUN)
        cg_vector_push (&self->candidates, function);
    }
  cg_sort_by_cost (self->candidates.items, self->candidates.length, figures->inclusive, FALSE);
  self->candidates.length = MIN (self->candidates.length, MAX_CANDIDATES);
}

static void
mark_contexts (Search *self)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autofree CgId *candidate_of = cg_ids_new_unset (graph->n_functions);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);

  for (CgId i = 0; i < self->candidates.length; i++)
    candidate_of[self->candidates.items[i]] = i;
  self->masks = g_new0 (guint64, (gsize) n_contexts + 1);
  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId candidate = candidate_of[cg_call_graph_get_node (graph, contexts[i].function)];

      self->masks[i] = contexts[i].parent != CG_NONE ? self->masks[contexts[i].parent] : 0;
      if (candidate == CG_NONE)
        continue;
      self->masks[i] |= (guint64) 1 << candidate;
      self->depths[candidate] =
          MAX (self->depths[candidate], (CgId) __builtin_popcountll (self->masks[i]));
    }
}

static CgTime
get_edge (const Search *self, guint slice)
{
  const CgTime length = self->range.to - self->range.from;

  return self->range.from + length / N_SLICES * slice + length % N_SLICES * slice / N_SLICES;
}

static void
add_to_slice (Search *self, Slice *slice, const CgSeries *series)
{
  const CgContextImage *images = cg_profile_get_images (self->profile);
  const CgSeriesSums *sums = self->sums;

  for (gsize row = 0; row < sums->contexts.length; row++)
    {
      const CgId timed = sums->contexts.items[row];
      const CgId context = images != NULL ? images[timed].context : timed;
      const CgSeriesSum *sum = &sums->sums[timed];
      const double cost = (double) (series->event == self->figures->event ? sum->cost : sum->count);

      if (context == CG_NONE)
        continue;
      slice->total += cost;
      slice->n_samples += series->kind == CG_SERIES_SAMPLES ? (double) sum->count : LEAST_SAMPLES;
      for (guint64 mask = self->masks[context]; mask != 0; mask &= mask - 1)
        slice->costs[__builtin_ctzll (mask)] += cost;
    }
}

static void
slice_series (Search *self, const CgSeries *series)
{
  const CgTime start = cg_profile_get_start (self->profile);

  if (series->kind == CG_SERIES_WAITS
      || (series->event != self->figures->event && series->count_event != self->figures->event))
    return;
  for (guint slice = 0; slice < N_SLICES; slice++)
    {
      cg_series_sums_add (self->sums, series, start + get_edge (self, slice),
                          start + get_edge (self, slice + 1));
      add_to_slice (self, &self->slices[slice], series);
      cg_series_sums_reset (self->sums);
    }
}

static void
fill_slices (Search *self, CgRange range)
{
  self->range = range;
  memset (self->slices, 0, sizeof self->slices);
  for (CgId part = 0; part < cg_profile_count_parts (self->profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (self->profile, part);

      for (gsize i = 0; cg_figures_has_part (self->figures, part) && i < records->series.length;
           i++)
        slice_series (self, records->series.items[i]);
    }
}

static Burst
find_burst (const Search *self, guint candidate)
{
  Burst best = { candidate, .cost = 0 }, current = best;

  for (guint i = 0; i < N_SLICES; i++)
    {
      if (current.cost <= LEAST_SHARE_INSIDE * current.total)
        current = (Burst){ candidate, .first = i };
      current.end = i + 1;
      current.cost += self->slices[i].costs[candidate];
      current.total += self->slices[i].total;
      current.n_samples += self->slices[i].n_samples;
      if (current.cost - LEAST_SHARE_INSIDE * current.total
          > best.cost - LEAST_SHARE_INSIDE * best.total)
        best = current;
    }
  return best;
}

static CgStretch
describe (const Search *self, const Burst *burst)
{
  const CgId node = self->candidates.items[burst->candidate];
  const double outside = (double) self->figures->total - burst->total;

  return (CgStretch){ { get_edge (self, burst->first), get_edge (self, burst->end) },
                      node,
                      (CgCost) burst->cost,
                      burst->cost / burst->total,
                      outside > 0
                          ? ((double) self->figures->inclusive[node] - burst->cost) / outside
                          : 1 };
}

/* The slices are those of the whole run. */
static gboolean
is_unusual (const Search *self, const Burst *burst)
{
  double before = 0, after = 0;
  CgStretch stretch;

  if (burst->cost <= 0 || burst->n_samples < LEAST_SAMPLES
      || burst->end - burst->first > MOST_PART_OF_TIME * N_SLICES)
    return FALSE;
  for (guint i = 0; i < N_SLICES; i++)
    if (i < burst->first || i >= burst->end)
      *(i < burst->first ? &before : &after) += self->slices[i].total;
  stretch = describe (self, burst);
  return MIN (before, after) >= 0.05 * (double) self->figures->total
         && stretch.share_inside >= LEAST_CONTRAST * stretch.share_outside
         && burst->cost >= LEAST_PART_INSIDE * (double) self->figures->inclusive[stretch.node];
}

/* The costliest, or a callee of it that has nearly all of its cost. Its cost is 0 if there is none.
 */
static Burst
choose_burst (const Search *self)
{
  Burst bursts[MAX_CANDIDATES];
  Burst costliest = { .cost = 0 }, best;
  guint n_bursts = 0;

  for (guint i = 0; i < self->candidates.length; i++)
    {
      bursts[n_bursts] = find_burst (self, i);
      if (!is_unusual (self, &bursts[n_bursts]))
        continue;
      if (bursts[n_bursts].cost > costliest.cost)
        costliest = bursts[n_bursts];
      n_bursts++;
    }
  best = costliest;
  for (guint i = 0; i < n_bursts; i++)
    if (bursts[i].cost >= NEARLY_ALL * costliest.cost && bursts[i].first < costliest.end
        && costliest.first < bursts[i].end
        && self->depths[bursts[i].candidate] > self->depths[best.candidate])
      best = bursts[i];
  return best;
}

/* Returns each function's share of the self cost in @range. */
static double *
dup_shares (Search *self, CgRange range)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autoptr (CgProfile) scoped = cg_profile_scope (self->profile, (CgScope){ range, FALSE }, NULL);
  double *shares = g_new0 (double, graph->n_functions);
  g_autoptr (CgCallGraph) rebound =
      scoped != NULL ? cg_call_graph_rebind (self->figures->graph, scoped) : NULL;
  g_autoptr (CgFigures) figures =
      rebound != NULL ? cg_figures_compute (rebound, self->figures->parts, self->figures->event)
                      : NULL;

  for (CgId function = 0; figures != NULL && figures->total > 0 && function < graph->n_functions;
       function++)
    shares[function] = cg_figures_get_share (figures, figures->self[function]);
  return shares;
}

/* In a run that is one phase after another, none of them is unlike "the rest". */
static gboolean
interrupts_routine (Search *self, CgRange range)
{
  g_autofree double *before = dup_shares (self, (CgRange){ 0, range.from });
  g_autofree double *after = dup_shares (self, (CgRange){ range.to, G_MAXINT64 });
  double likeness = 0;

  for (CgId function = 0; function < self->figures->graph->n_functions; function++)
    likeness += MIN (before[function], after[function]);
  return likeness >= LEAST_LIKENESS;
}

gboolean
cg_find_unusual_stretch (const CgFigures *whole, CgStretch *stretch)
{
  g_autofree Search *self = NULL;
  gboolean is_found;
  Burst burst;

  if (!cg_graph_serves_ranges (whole->graph) || cg_figures_get_weights (whole)->total <= 0)
    return FALSE;
  self = g_new0 (Search, 1);
  self->figures = cg_figures_get_weights (whole);
  self->profile = whole->graph->profile;
  self->sums = cg_series_sums_new (self->profile);
  cg_vector_reserve (&self->candidates, MAX_CANDIDATES);
  choose_candidates (self);
  mark_contexts (self);
  if (self->candidates.length > 0)
    fill_slices (self, cg_range_limit (CG_WHOLE_RUN, self->profile));
  burst = choose_burst (self);
  if (burst.cost > 0)
    {
      *stretch = describe (self, &burst);
      fill_slices (self,
                   (CgRange){ get_edge (self, burst.first - 1), get_edge (self, burst.end + 1) });
      burst = find_burst (self, burst.candidate);
    }
  if (burst.cost > 0)
    *stretch = describe (self, &burst);
  is_found = burst.cost > 0 && interrupts_routine (self, stretch->range);
  cg_series_sums_free (self->sums);
  cg_vector_clear (&self->candidates);
  g_free (self->masks);
  return is_found;
}
