/* A stretch of time that is unlike the rest, and a call that takes far longer than its like. */
#include "analysis/findings/cg-inquiry.h"

#include "analysis/time/cg-stretch.h"

/* Any one call of a short trace is unlike the rest. */
#define SHORTEST_STRETCH (CG_TIME_PER_SECOND / 100)
#define LEAST_CALLS 20
/* The longest call against the mean of the others, and against the next longest. */
#define LEAST_RATIO_TO_MEAN 20
#define LEAST_RATIO_TO_NEXT 5

typedef struct
{
  CgRange longest; /* on the file's clock */
  CgTime next;
  double sum;
  CgCost count;
} Durations;

static CgTime
get_length (CgRange range)
{
  return range.to - range.from;
}

static void
show_range (CgFinding *finding, CgRange range)
{
  const CgTime margin = get_length (range) / 2;

  cg_target_unref (finding->target);
  finding->target = cg_target_new (&(CgTarget){ .kind = CG_TARGET_RANGE, .range = range });
  finding->range = range;
  finding->proof->range = range;
  finding->proof->page = CG_PAGE_TIMELINE;
  finding->proof->timeline = (CgRange){ MAX (range.from - margin, 0), range.to + margin };
}

static void
add_intervals (const CgInquiry *self, const CgSeries *series, Durations *all)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);

  for (CgId i = series->n_continued; i < cg_series_count (series); i++)
    {
      const CgId function = contexts[series->contexts.items[i]].function;
      Durations *durations = &all[cg_call_graph_get_node (self->graph, function)];
      const CgTime length = series->values.items[i];
      const CgTime longest = get_length (durations->longest);

      durations->count++;
      durations->sum += (double) length;
      durations->next = MAX (durations->next, MIN (length, longest));
      if (length > longest)
        durations->longest = (CgRange){ series->times.items[i], cg_series_get_end (series, i) };
    }
}

static double
get_ratio_to_mean (const Durations *durations)
{
  const double longest = (double) get_length (durations->longest);

  return longest / MAX ((durations->sum - longest) / (double) (durations->count - 1), 1);
}

static void
find_long_call (CgInquiry *self)
{
  CgProfile *profile = self->graph->profile;
  g_autofree Durations *all = g_new0 (Durations, self->graph->n_functions);
  CgTime longest = cg_cost_scale (cg_profile_get_duration (profile), CG_LEAST_SHARE);
  CgId found = CG_NONE;
  CgFinding *finding;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);

      for (gsize i = 0; cg_figures_has_part (self->figures, part) && i < records->series.length;
           i++)
        if (records->series.items[i]->kind == CG_SERIES_INTERVALS
            && records->series.items[i]->event == self->figures->event)
          add_intervals (self, records->series.items[i], all);
    }
  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (self->figures->called[function] >= LEAST_CALLS && all[function].count >= LEAST_CALLS
        && get_length (all[function].longest) > longest
        && get_length (all[function].longest) / LEAST_RATIO_TO_NEXT >= all[function].next
        && get_ratio_to_mean (&all[function]) >= LEAST_RATIO_TO_MEAN)
      {
        longest = get_length (all[function].longest);
        found = function;
      }
  if (found == CG_NONE)
    return;
  finding = cg_inquiry_add (self, CG_FINDING_LONG_CALL, found,
                            (double) longest / (double) cg_profile_get_duration (profile));
  finding->count = all[found].count;
  finding->ratio = get_ratio_to_mean (&all[found]);
  show_range (finding, (CgRange){ all[found].longest.from - cg_profile_get_start (profile),
                                  all[found].longest.to - cg_profile_get_start (profile) });
}

static gboolean
is_in_long_call (const CgFindings *result, CgRange range)
{
  const CgFinding *last = result->list.length > 0 ? &cg_vector_last (&result->list) : NULL;

  return last != NULL && last->kind == CG_FINDING_LONG_CALL && last->range.from < range.to
         && range.from < last->range.to;
}

/* A traced function that runs a few times is a step of the program, and fills its own stretch.
 * So does a function of V8 under perf, which has another name each time that it is compiled. */
static gboolean
is_phase (const CgFigures *figures, CgId function)
{
  return (figures->called[function] > 0 && figures->called[function] < LEAST_CALLS)
         || g_str_has_prefix (cg_symbols_get_name (figures->graph->symbols, function), "JS:");
}

static void
find_stretch (CgInquiry *self)
{
  CgStretch stretch;
  CgFinding *finding;

  if (!cg_find_unusual_stretch (self->figures, &stretch)
      || get_length (stretch.range) < SHORTEST_STRETCH || !cg_inquiry_can_name (self, stretch.node)
      || is_in_long_call (self->result, stretch.range) || is_phase (self->figures, stretch.node))
    return;
  finding = cg_inquiry_add (self, CG_FINDING_STRETCH, stretch.node,
                            cg_figures_get_share (self->figures, stretch.cost));
  finding->cost = stretch.cost;
  finding->other_share = stretch.share_inside;
  finding->ratio = stretch.share_outside;
  /* A stall matters more than its share of the whole run says. */
  finding->weight = MIN (2 * finding->share, 1);
  show_range (finding, stretch.range);
  finding->proof->compare.mode = CG_COMPARE_REST;
  finding->proof->compare.by_share = TRUE;
  finding->proof->compare.is_swapped = FALSE;
}

void
cg_find_odd_times (CgInquiry *self)
{
  const CgViewState *state = self->analysis->state;

  if (self->charges == NULL || !cg_profile_has_times (self->graph->profile)
      || !cg_range_is_whole (state->range))
    return;
  /* A filter merges calls, so that their lengths mean nothing. */
  if (cg_profile_has_call_counts (self->graph->profile) && state->filters->len == 0)
    find_long_call (self);
  find_stretch (self);
}
