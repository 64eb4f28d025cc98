#include "analysis/time/cg-lanes.h"

#include "base/cg-index.h"
#include "base/cg-sort.h"
#include "model/cg-series-sums.h"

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

typedef struct
{
  CgId caller;
  CgId node;
} FrameKey;

static inline gboolean
match_frame (gconstpointer lanes, CgId frame, gconstpointer data)
{
  const FrameKey *key = data;

  return cg_lanes_get_caller (lanes, frame) == key->caller
         && cg_lanes_get_node (lanes, frame) == key->node;
}

static CgId
find_frame (CgLanes *self, CgIndex *index, CgId call)
{
  const FrameKey key = { cg_lanes_get_caller (self, call), cg_lanes_get_node (self, call) };
  const guint32 hash = cg_hash_words (cg_id_pair (key.caller, key.node), 0);
  const CgId known = cg_index_find (index, hash, match_frame, self, &key);

  if (known == CG_NONE)
    cg_index_insert (index, hash, call);
  return known != CG_NONE ? known : call;
}

static void
index_frames (CgLanes *self)
{
  CgIndex index = { 0 };
  CgId n_contexts;

  self->contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  self->images = cg_profile_get_images (self->profile);
  self->frames = g_new (CgId, n_contexts);
  self->depths = g_new (CgId, n_contexts);
  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId parent = self->contexts[i].parent;
      const gboolean is_call = parent == CG_NONE || cg_context_is_call (&self->contexts[i]);

      self->frames[i] = is_call ? find_frame (self, &index, i) : self->frames[parent];
      self->depths[i] = parent != CG_NONE ? self->depths[parent] + (CgId) is_call : 0;
    }
  cg_index_clear (&index);
}

static void
add_band (CgLanes *self, CgLane *lane, const CgSeries *series, CgId event)
{
  CgBand band = { series, series->kind == CG_SERIES_INTERVALS ? lane->n_rows : 0, 0 };
  double weight = 0;

  if (series->kind == CG_SERIES_INTERVALS && self->called == NULL)
    self->called = cg_profile_dup_called (self->profile);
  for (CgId i = 0; i < cg_series_count (series); i++)
    {
      const CgId frame = cg_lanes_get_frame (self, series, i);

      if (frame != CG_NONE)
        band.n_rows = MAX (band.n_rows, self->depths[frame] + 1);
      if (series->kind != CG_SERIES_INTERVALS || series->parents.items[i] == CG_NONE)
        weight += cg_cost_weight (series->values.items[i]);
    }
  if (series->event == event)
    lane->weight += weight;
  else if (series->count_event == event)
    lane->weight += cg_series_count (series);
  lane->n_rows = MAX (lane->n_rows, band.first_row + band.n_rows);
  lane->n_bands++;
  self->has_waits |= series->kind == CG_SERIES_WAITS;
  cg_vector_push (&self->bands, band);
}

/* A thread that has no samples of @event still shows when it ran, by its first event. */
static CgId
choose_event (const CgRecords *records, CgId event)
{
  CgId first = CG_NONE;

  for (gsize i = records->series.length; i-- > 0;)
    if (records->series.items[i]->kind != CG_SERIES_WAITS)
      {
        first = records->series.items[i]->event;
        if (first == event)
          break;
      }
  return first;
}

static void
add_lane (CgLanes *self, CgId part, CgId event)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);
  const CgId shown = choose_event (records, event);
  CgLane lane = { part, .first_band = (CgId) self->bands.length };

  for (gsize i = 0; i < records->series.length; i++)
    if (records->series.items[i]->kind == CG_SERIES_WAITS)
      add_band (self, &lane, records->series.items[i], event);
  for (gsize i = 0; i < records->series.length; i++)
    if (records->series.items[i]->kind != CG_SERIES_WAITS
        && records->series.items[i]->event == shown)
      add_band (self, &lane, records->series.items[i], event);
  /* Its time is in other lanes too, so it must not push them aside. */
  if (!cg_part_get_selected (cg_profile_get_part (self->profile, part)))
    lane.weight = 0;
  if (lane.n_bands > 0)
    cg_vector_push (&self->lanes, lane);
}

/* The median gap between samples of the series that has most. */
static CgTime
find_sample_period (const CgLanes *self)
{
  const CgSeries *longest = NULL;
  CgCost gaps[MAX_GAPS];
  CgId order[MAX_GAPS];
  CgId n_gaps;

  for (gsize i = 0; i < self->bands.length; i++)
    {
      const CgSeries *series = self->bands.items[i].series;

      if (series->kind == CG_SERIES_SAMPLES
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
      const char *process = cg_lanes_get_process (self, lane);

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
  for (gsize i = 0; i < self->bands.length; i++)
    {
      const CgExtents extents = cg_lanes_get_extents (self, self->bands.items[i].series);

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
    add_lane (self, part, event);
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
  cg_vector_clear (&self->bands);
  g_free (self->frames);
  g_free (self->depths);
  g_free (self->called);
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

const char *
cg_lanes_get_process (const CgLanes *self, const CgLane *lane)
{
  return cg_part_get_process (cg_profile_get_part (self->profile, lane->part));
}

char *
cg_lanes_dup_name (const CgLanes *self, const CgLane *lane)
{
  const char *label = cg_part_get_label (cg_profile_get_part (self->profile, lane->part));
  const char *colon = strstr (label, ": ");
  g_autofree char *prefix = colon != NULL ? g_strndup (label, (gsize) (colon - label)) : NULL;

  /* The process stands beside it, and need not be said twice. */
  if (self->has_groups && prefix != NULL && colon[2] != '\0'
      && strstr (cg_lanes_get_process (self, lane), prefix) != NULL)
    return g_strdup (colon + 2);
  if (*label != '\0')
    return g_strdup (label);
  return self->lanes.length > 1 ? g_strdup_printf (_ ("Thread %u"), lane->part + 1)
                                : g_strdup (_ ("Main thread"));
}
