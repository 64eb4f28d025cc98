#include "analysis/time/cg-durations.h"

#include "base/cg-sort.h"
#include "model/cg-series-sums.h"

#include <math.h>

gboolean
cg_profile_is_traced (CgProfile *profile)
{
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    for (gsize i = 0; i < cg_profile_get_records (profile, part)->series.length; i++)
      if (cg_profile_get_records (profile, part)->series.items[i]->kind == CG_SERIES_INTERVALS)
        return TRUE;
  return FALSE;
}

/* For each context that the series name, whether an interval there is a call of @node. */
static guint8 *
mark_calls (CgProfile *profile, const CgCallGraph *graph, CgId node)
{
  CgId n_contexts, n_timed;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  g_autofree CgId *called = cg_profile_dup_called (profile);
  guint8 *marks;

  cg_profile_get_contexts (cg_profile_get_timed (profile), &n_timed);
  marks = g_new0 (guint8, (gsize) n_timed + 1);
  for (CgId i = 0; i < n_timed; i++)
    marks[i] = called[i] != CG_NONE
               && cg_call_graph_get_node (graph, contexts[called[i]].function) == node;
  return marks;
}

static void
collect (CgDurations *self, CgCostVector *lengths, CgId part, const CgSeries *series, CgRange range,
         const guint8 *marks)
{
  const CgId first = cg_times_find (&series->times, series->n_continued, range.from);
  const CgId last = cg_times_find (&series->times, first, range.to);

  for (CgId i = first; i < last; i++)
    if (marks[series->contexts.items[i]])
      {
        if (lengths->length == 0 || series->values.items[i] > self->longest)
          {
            self->longest = series->values.items[i];
            self->longest_start = series->times.items[i];
            self->longest_part = part;
          }
        cg_vector_push (lengths, series->values.items[i]);
      }
}

static void
sum_up (CgDurations *self, const CgCostVector *lengths)
{
  const gsize n = self->n_calls = lengths->length;
  g_autofree CgId *order = g_new (CgId, n);
  double least, spread;

  for (CgId i = 0; i < n; i++)
    order[i] = i;
  cg_sort_by_cost (order, n, lengths->items, TRUE);
  self->shortest = lengths->items[order[0]];
  self->median = lengths->items[order[(n + 1) / 2 - 1]];
  self->percentile_95 = lengths->items[order[(n * 95 + 99) / 100 - 1]];
  least = log1p ((double) self->shortest);
  spread = log1p ((double) self->longest) - least;
  for (gsize i = 0, bin = 0; i < n; i++)
    {
      const CgCost length = lengths->items[order[i]];

      if (spread > 0 && i > 0 && length != lengths->items[order[i - 1]])
        bin = (gsize) ((log1p ((double) length) - least) / spread * CG_DURATION_BINS);
      self->bins[MIN (bin, CG_DURATION_BINS - 1)]++;
    }
}

CgDurations
cg_durations_compute (const CgAnalysis *analysis, CgId node)
{
  const CgAnalysis *own = cg_analysis_get_own (analysis);
  CgProfile *profile =
      cg_profile_has_times (own->graph->profile) ? own->graph->profile : own->profile;
  const CgRange range = cg_range_to_clock (own->scope.range, profile);
  g_autofree guint8 *marks = mark_calls (profile, own->graph, node);
  g_auto (CgCostVector) lengths = { 0 };
  CgDurations self = { 0 };

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);

      for (gsize i = 0; cg_figures_has_part (own->figures, part) && i < records->series.length; i++)
        if (records->series.items[i]->kind == CG_SERIES_INTERVALS)
          collect (&self, &lengths, part, records->series.items[i], range, marks);
    }
  if (lengths.length == 0)
    return self;
  self.longest_start -= cg_profile_get_start (profile);
  sum_up (&self, &lengths);
  return self;
}
