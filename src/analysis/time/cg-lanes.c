#include "analysis/time/cg-lanes.h"

#include "base/cg-sort.h"

#include <glib/gi18n.h>

#define MAX_GAPS 1001
#define DEFAULT_PERIOD 1000000

/* A derived event is shown by the first recorded one that it is made of. */
static CgId
find_recorded_event (const CgFigures *figures)
{
  CgProfile *profile = figures->graph->profile;
  const CgId weights = cg_figures_get_weights (figures)->event;
  const CgExpression *expression =
      cg_event_type_get_expression (cg_profile_get_event (profile, weights));
  const CgId input =
      expression != NULL && expression->n_inputs > 0 ? expression->inputs[0] : weights;
  guint n_terms;
  const CgTerm *terms = cg_event_type_get_terms (cg_profile_get_event (profile, input), &n_terms);

  return n_terms > 0 ? terms[0].event : input;
}

static const CgSeries *
find_series (const CgRecords *records, CgId event, gboolean waits)
{
  const CgSeries *first = NULL;

  for (gsize i = 0; i < records->series.length; i++)
    {
      const CgSeries *series = records->series.items[i];

      if ((series->kind == CG_SERIES_WAITS) != waits)
        continue;
      if (series->event == event)
        return series;
      first = first != NULL ? first : series;
    }
  return first;
}

const CgSeries *
cg_records_choose_series (const CgRecords *records, const CgFigures *figures)
{
  const CgId event = find_recorded_event (figures);
  const CgSeries *waits = find_series (records, event, TRUE);

  return waits != NULL && waits->event == event ? waits : find_series (records, event, FALSE);
}

static void
index_frames (CgLanes *self)
{
  CgId n_contexts;

  self->contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  self->images = cg_profile_get_images (self->profile);
  self->frames = g_new (CgId, n_contexts);
  self->depths = g_new (CgId, n_contexts);
  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId parent = self->contexts[i].parent;
      const gboolean is_frame = parent == CG_NONE || cg_context_is_call (&self->contexts[i]);

      self->frames[i] = is_frame ? i : self->frames[parent];
      self->depths[i] = parent != CG_NONE ? self->depths[parent] + (CgId) is_frame : 0;
    }
}

static void
measure_series (const CgLanes *self, CgLane *lane, const CgSeries *series, CgId event)
{
  double weight = 0;

  for (CgId i = 0; series != NULL && i < cg_series_count (series); i++)
    {
      const CgId frame = cg_lanes_get_frame (self, series, i);

      if (frame != CG_NONE)
        lane->depth = MAX (lane->depth, self->depths[frame] + 1);
      if (series->kind != CG_SERIES_INTERVALS || series->parents.items[i] == CG_NONE)
        weight += cg_cost_weight (series->values.items[i]);
    }
  if (series != NULL && series->event == event)
    lane->weight += weight;
  else if (series != NULL && series->count_event == event)
    lane->weight += cg_series_count (series);
}

/* The median gap between samples of the series that has most. */
static CgTime
find_sample_period (const CgLanes *self)
{
  const CgSeries *longest = NULL;
  CgCost gaps[MAX_GAPS];
  CgId order[MAX_GAPS];
  CgId n_gaps;

  for (gsize i = 0; i < self->lanes.length; i++)
    {
      const CgSeries *series = self->lanes.items[i].series;

      if (series != NULL && series->kind == CG_SERIES_SAMPLES
          && (longest == NULL || cg_series_count (series) > cg_series_count (longest)))
        longest = series;
    }
  if (longest == NULL || cg_series_count (longest) < 2)
    return DEFAULT_PERIOD;
  n_gaps = MIN (cg_series_count (longest) - 1, MAX_GAPS);
  for (CgId i = 0; i < n_gaps; i++)
    {
      const gsize position = (gsize) i * (cg_series_count (longest) - 1) / n_gaps;

      gaps[i] = longest->times.items[position + 1] - longest->times.items[position];
      order[i] = i;
    }
  cg_sort_by_cost (order, n_gaps, gaps, TRUE);
  return CLAMP (gaps[order[n_gaps / 2]], 1, CG_TIME_MAX / 4);
}

typedef struct
{
  CgLane lane;
  const char *process;
  double process_weight;
} Entry;

static int
compare_entries (const void *first, const void *second)
{
  const Entry *a = first;
  const Entry *b = second;

  if (a->process_weight != b->process_weight)
    return CG_COMPARE (b->process_weight, a->process_weight);
  if (strcmp (a->process, b->process) != 0)
    return strcmp (a->process, b->process);
  return a->lane.weight != b->lane.weight ? CG_COMPARE (b->lane.weight, a->lane.weight)
                                          : CG_COMPARE (a->lane.part, b->lane.part);
}

static void
sort_lanes (CgLanes *self)
{
  const gsize n = self->lanes.length;
  g_autofree Entry *entries = g_new0 (Entry, n + 1);
  g_autoptr (GHashTable) leaders = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; i < n; i++)
    {
      const CgLane *lane = &self->lanes.items[i];
      const char *process = cg_part_get_process (cg_profile_get_part (self->profile, lane->part));

      entries[i] = (Entry){ *lane, process, 0 };
      if (!g_hash_table_contains (leaders, process))
        g_hash_table_insert (leaders, (gpointer) process, &entries[i]);
      ((Entry *) g_hash_table_lookup (leaders, process))->process_weight += lane->weight;
    }
  for (gsize i = 0; i < n; i++)
    entries[i].process_weight =
        ((Entry *) g_hash_table_lookup (leaders, entries[i].process))->process_weight;
  self->has_groups = g_hash_table_size (leaders) > 1;
  qsort (entries, n, sizeof *entries, compare_entries);
  for (gsize i = 0; i < n; i++)
    {
      self->lanes.items[i] = entries[i].lane;
      self->lanes.items[i].starts_group =
          i == 0 || !g_str_equal (entries[i].process, entries[i - 1].process);
    }
}

static void
find_run (CgLanes *self)
{
  self->start = cg_profile_get_start (self->profile);
  self->run = cg_range_limit (CG_WHOLE_RUN, self->profile);
  for (gsize i = 0; i < self->lanes.length; i++)
    if (self->lanes.items[i].series != NULL)
      {
        const CgExtents extents = cg_lanes_get_extents (self, self->lanes.items[i].series);

        self->run.to =
            MAX (self->run.to,
                 cg_extents_get_end (&extents, cg_series_count (extents.series) - 1) - self->start);
      }
}

CgLanes *
cg_lanes_new (const CgAnalysis *analysis)
{
  const CgAnalysis *own = cg_analysis_get_own (analysis);
  CgProfile *filtered = own->whole->graph->profile;
  const CgId event = find_recorded_event (own->whole);
  CgLanes *self = g_atomic_rc_box_new0 (CgLanes);

  self->figures = cg_figures_ref (own->whole);
  self->profile = g_object_ref (cg_profile_has_times (filtered) ? filtered : own->profile);
  index_frames (self);
  for (CgId part = 0; part < cg_profile_count_parts (self->profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (self->profile, part);
      CgLane lane = { part, find_series (records, event, FALSE), find_series (records, event, TRUE),
                      .weight = 0 };

      measure_series (self, &lane, lane.series, event);
      measure_series (self, &lane, lane.waits, event);
      if (records->series.length > 0)
        cg_vector_push (&self->lanes, lane);
    }
  sort_lanes (self);
  self->sample_period = find_sample_period (self);
  find_run (self);
  return self;
}

CgLanes *
cg_lanes_ref (CgLanes *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_lanes (gpointer data)
{
  CgLanes *self = data;

  cg_vector_clear (&self->lanes);
  g_free (self->frames);
  g_free (self->depths);
  g_object_unref (self->profile);
  cg_figures_unref (self->figures);
}

void
cg_lanes_unref (CgLanes *self)
{
  g_atomic_rc_box_release_full (self, clear_lanes);
}

gboolean
cg_lanes_suit (const CgLanes *self, const CgAnalysis *analysis)
{
  const CgFigures *whole = cg_analysis_get_own (analysis)->whole;

  return self != NULL && self->figures->graph == whole->graph
         && self->figures->event == whole->event;
}

CgExtents
cg_lanes_get_extents (const CgLanes *self, const CgSeries *series)
{
  CgEventType *event = cg_profile_get_event (self->profile, series->event);

  return (CgExtents){ series,
                      cg_event_type_get_unit (event) == CG_UNIT_SECONDS
                          ? cg_event_type_get_scale (event) * CG_TIME_PER_SECOND
                          : 0,
                      self->sample_period };
}

char *
cg_lanes_dup_name (const CgLanes *self, const CgLane *lane)
{
  const char *label = cg_part_get_label (cg_profile_get_part (self->profile, lane->part));

  if (*label != '\0')
    return g_strdup (label);
  return self->lanes.length > 1 ? g_strdup_printf (_ ("Thread %u"), lane->part + 1)
                                : g_strdup (_ ("Main thread"));
}
