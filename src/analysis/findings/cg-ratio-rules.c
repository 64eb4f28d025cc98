/* The worst ratio of hardware counters: of the whole run, or of one of the user's functions. */
#include "analysis/findings/cg-inquiry.h"

#include "analysis/events/cg-metrics.h"

#include <glib/gi18n.h>

#define LEAST_MISSES 10000
/* Of all the misses, for a function to be named. */
#define LEAST_MISS_SHARE 0.2
/* With fewer for each instruction or cycle, misses cost too little to matter. */
#define LEAST_MISSES_PER_STEP 0.005

/* A metric is poor from `limit` on, and as bad as can be at `worst`. */
static const struct
{
  const char *name;
  double limit;
  double worst;
} limits[] = {
  { "instructions_per_cycle", 0.7, 0 }, { "cpu_percent", 50, 0 },
  { "stalled_percent", 50, 100 },       { "misprediction_ratio", 0.05, 0.5 },
  { "l1_data_miss_ratio", 0.1, 1 },     { "l1_data_hit_rate", 0.9, 0 },
};

static const struct
{
  const char *misses;
  const char *tries;
  const char *label;
  double limit;
} pairs[] = {
  { "D1mr", "Dr", N_ ("L1 data read misses"), 0.1 },
  { "D1mw", "Dw", N_ ("L1 data write misses"), 0.1 },
  { "Bcm", "Bc", N_ ("Mispredicted branches"), 0.1 },
  { "branch-misses", "branches", N_ ("Mispredicted branches"), 0.1 },
  { "L1-dcache-load-misses", "L1-dcache-loads", N_ ("L1 data read misses"), 0.1 },
  { "cache-misses", "cache-references", N_ ("Cache misses"), 0.3 },
  { "PAPI_L1_DCM", "PAPI_L1_DCA", N_ ("L1 data misses"), 0.1 },
  { "PAPI_BR_MSP", "PAPI_BR_CN", N_ ("Mispredicted branches"), 0.1 },
};

static void
find_worst_metric (CgInquiry *self)
{
  g_autoptr (GArray) metrics = cg_metrics_compute (self->figures);
  const CgMetric *found = NULL;
  double largest = 0, limit = 0;
  CgFinding *finding;

  for (guint i = 0; i < metrics->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (limits); j++)
      {
        const CgMetric *metric = &g_array_index (metrics, CgMetric, i);
        const double badness =
            (metric->value - limits[j].limit) / (limits[j].worst - limits[j].limit);

        /* At the very worst and past it, a counter has failed. */
        if (g_str_equal (metric->name, limits[j].name) && badness > largest && badness < 1)
          {
            largest = badness;
            found = metric;
            limit = limits[j].limit;
          }
      }
  if (found == NULL)
    return;
  finding = cg_inquiry_add (self, CG_FINDING_RATIO, CG_NONE, 1);
  finding->label = found->title;
  finding->ratio = found->value;
  finding->other_share = limit;
  finding->proof->page = CG_PAGE_GRAPH;
}

/* perf appends modifiers, as in "branches:u". */
static CgId
find_event (CgProfile *profile, const char *name)
{
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    {
      const char *whole = cg_event_type_get_name (cg_profile_get_event (profile, event));

      if (g_str_has_prefix (whole, name) && strchr (":", whole[strlen (name)]) != NULL)
        return event;
    }
  return CG_NONE;
}

static CgCost
sum_event (const CgFigures *figures, CgId event)
{
  CgCost sum = 0;

  for (CgId part = 0; part < cg_profile_count_parts (figures->graph->profile); part++)
    if (cg_figures_has_part (figures, part))
      sum = cg_cost_add (sum, MAX (cg_part_sum_event (figures->graph->profile, part, event), 0));
  return sum;
}

static gboolean
misses_matter (const CgFigures *figures, CgId event)
{
  const CgCost misses = sum_event (figures, event);
  CgEventType *shown = cg_figures_get_event_type (figures);

  return misses >= LEAST_MISSES
         && (cg_event_type_get_unit (shown) != CG_UNIT_COUNT
             || (double) misses >= LEAST_MISSES_PER_STEP * (double) figures->total);
}

static gboolean
find_missing_function (CgInquiry *self, gsize pair, CgId miss_event, CgId try_event)
{
  CgCallGraph *graph = self->analysis->graph;
  g_autoptr (CgFigures) misses = cg_figures_compute (graph, self->figures->parts, miss_event);
  g_autoptr (CgFigures) tries = NULL;
  CgId worst = 0;
  CgFinding *finding;
  double ratio;

  for (CgId function = 0; function < graph->n_functions; function++)
    worst = misses->self[function] > misses->self[worst] ? function : worst;
  if (misses->self[worst] < LEAST_MISSES
      || !(cg_figures_get_share (misses, misses->self[worst]) >= LEAST_MISS_SHARE)
      || !cg_ownership_is_mine (self->ownership, worst)
      || cg_ownership_is_unnamed (self->ownership, worst))
    return FALSE;
  tries = cg_figures_compute (graph, self->figures->parts, try_event);
  ratio = (double) misses->self[worst] / (double) MAX (tries->self[worst], 1);
  if (ratio < pairs[pair].limit || ratio > 1)
    return FALSE;

  finding = cg_inquiry_add (self, CG_FINDING_RATIO, worst,
                            cg_figures_get_share (misses, misses->self[worst]));
  finding->label = _ (pairs[pair].label);
  finding->ratio = ratio;
  finding->count = misses->self[worst];
  finding->weight *= ratio;
  finding->proof->sort = CG_SORT_SELF;
  cg_set_string (&finding->proof->event,
                 cg_event_type_get_name (cg_figures_get_event_type (misses)));
  return TRUE;
}

void
cg_find_poor_ratios (CgInquiry *self)
{
  CgProfile *profile = self->graph->profile;

  if (!cg_profile_has_functions (profile))
    find_worst_metric (self);
  if (self->charges == NULL || self->graph->n_functions > CG_MAX_JUDGED_FUNCTIONS)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      const CgId misses = find_event (profile, pairs[i].misses);
      const CgId tries = find_event (profile, pairs[i].tries);

      if (misses != CG_NONE && tries != CG_NONE && misses_matter (self->figures, misses)
          && find_missing_function (self, i, misses, tries))
        return;
    }
}
