#include "render/time/cg-strip-scene.h"

#include "base/cg-sort.h"

#include <glib/gi18n.h>

/* With more threads than this, the costliest few keep their rows and the rest share one. */
#define MAX_ROWS 32
#define N_KEPT_ROWS 4
#define MAX_EXPANDED_ROWS 400
#define MAX_COUNTERS 2
#define MAX_VISIBLE_ROWS 6.5
#define TIME_MEASURE 0

#define MIN_NAME_WIDTH 84.0
#define MAX_NAME_WIDTH 190.0
#define NAME_MARGIN 12.0
#define RIGHT_MARGIN 8.0

/* Memory over time belongs beside the threads. Other counters are left to the Timeline page. */
static guint
find_counters (CgProfile *profile, CgMoments *counters[MAX_COUNTERS])
{
  guint n_found = 0;

  for (guint i = 0; i < cg_profile_count_moments (profile) && n_found < MAX_COUNTERS; i++)
    if (cg_profile_get_moments (profile, i)->kind == CG_MOMENTS_COUNTER
        && cg_profile_get_moments (profile, i)->unit == CG_UNIT_BYTES)
      counters[n_found++] = cg_profile_get_moments (profile, i);
  return n_found;
}

static guint
count_rows (CgProfile *profile)
{
  CgMoments *counters[MAX_COUNTERS];
  guint n_lanes = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    n_lanes += cg_profile_get_records (profile, part)->series.length > 0;
  return (n_lanes > MAX_ROWS ? N_KEPT_ROWS + 1 : n_lanes) + find_counters (profile, counters);
}

static double
get_row_height (guint n_rows)
{
  return n_rows <= 1 ? 32 : n_rows <= 3 ? 22 : 17;
}

double
cg_strip_measure (CgProfile *profile)
{
  const guint n_rows = count_rows (profile);

  return CG_RULER_HEIGHT + MIN (n_rows, MAX_VISIBLE_ROWS) * get_row_height (n_rows) + 2;
}

/* Sets `row_of_lane` to 0 for the costliest lanes, and leaves CG_NONE for the others. */
static void
choose_lanes (CgStripScene *self, gsize n_chosen)
{
  const gsize n = self->lanes->lanes.length;
  g_autofree CgId *order = g_new (CgId, n);
  g_autofree CgCost *weights = g_new (CgCost, n);

  for (CgId i = 0; i < n; i++)
    {
      order[i] = i;
      weights[i] = cg_cost_scale (1, self->lanes->lanes.items[i].weight);
    }
  cg_sort_by_cost (order, n, weights, FALSE);
  for (gsize i = 0; i < n_chosen; i++)
    self->row_of_lane[order[i]] = 0;
}

static void
add_thread_rows (CgStripScene *self, gboolean is_expanded)
{
  const CgLanes *lanes = self->lanes;
  const guint n = (guint) lanes->lanes.length;
  const guint n_chosen = n <= MAX_ROWS ? n : is_expanded ? MIN (n, MAX_EXPANDED_ROWS) : N_KEPT_ROWS;
  const CgId summary = (CgId) self->rows.length + n_chosen;
  const char *last_process = NULL;

  self->row_of_lane = cg_ids_new_unset (n);
  self->can_expand = n_chosen < n && !is_expanded;
  choose_lanes (self, n_chosen);
  for (CgId i = 0; i < n; i++)
    {
      const char *process = cg_lanes_get_process (lanes, &lanes->lanes.items[i]);
      const gboolean starts_group = lanes->has_groups && g_strcmp0 (process, last_process) != 0;

      self->row_of_lane[i] = self->row_of_lane[i] == CG_NONE ? summary : (CgId) self->rows.length;
      if (self->row_of_lane[i] == summary)
        continue;
      cg_vector_push (&self->rows,
                      ((CgStripRow){ cg_lanes_dup_name (lanes, &lanes->lanes.items[i]),
                                     starts_group ? g_strdup (process) : NULL, .lane = i }));
      last_process = process;
    }
  if (n_chosen < n)
    cg_vector_push (&self->rows,
                    ((CgStripRow){ g_strdup_printf (ngettext ("%'u more thread", "%'u more threads",
                                                              n - n_chosen),
                                                    n - n_chosen),
                                   .lane = CG_NONE }));
}

static void
place_axis (CgStripScene *self, double width)
{
  const double most = MIN (MAX_NAME_WIDTH, width / 6);
  double processes = 0, names = MIN_NAME_WIDTH, left;

  for (gsize i = 0; i < self->rows.length; i++)
    {
      const CgStripRow *row = &self->rows.items[i];

      names = MAX (names, cg_text_guess_width (row->name, CG_TEXT_SMALL));
      if (row->process != NULL)
        processes =
            MAX (processes, cg_text_guess_width (row->process, CG_TEXT_SMALL | CG_TEXT_BOLD) + 6);
    }
  self->names_left = (int) (NAME_MARGIN + MIN (processes, most * 0.8));
  left = (int) (self->names_left + MIN (names, most) + NAME_MARGIN / 2);
  self->axis = (CgAxis){ self->lanes->run, left, (int) MAX (width - left - RIGHT_MARGIN, 1) };
}

static float
find_peak (const CgStripScene *self, const CgStripRow *row)
{
  float peak = G_MINFLOAT;

  for (guint x = 0; row->columns != NULL && x < (guint) self->axis.width; x++)
    peak = MAX (peak, row->columns[x].busy);
  return peak;
}

/* What the height of a lane measures: an event plus 1, or TIME_MEASURE for any event that is a
 * time. A thread without the shown event stands in with another, which must not meet it on one
 * scale. */
static CgId
get_measure (const CgLanes *lanes, CgId lane)
{
  const CgLane *own = &lanes->lanes.items[lane];
  const CgSeries *series = lanes->bands.items[own->first_band + own->n_bands - 1].series;

  return cg_lanes_get_extents (lanes, series).factor > 0 ? TIME_MEASURE : series->event + 1;
}

/* Threads of one measure share the scale of the busiest moment of any of them, which for a time is
 * at most all the time. The summary has its own. */
static void
scale_rows (CgStripScene *self)
{
  g_autofree float *peaks = g_new0 (float, cg_profile_count_events (self->lanes->profile) + 1);

  for (CgStripRow *row = self->rows.items; row < self->rows.items + self->rows.length; row++)
    {
      const CgId measure = row->lane != CG_NONE ? get_measure (self->lanes, row->lane) : CG_NONE;

      row->is_time = measure == TIME_MEASURE;
      row->full = row->is_time ? MIN (find_peak (self, row), 1) : find_peak (self, row);
      if (measure != CG_NONE)
        peaks[measure] = MAX (peaks[measure], row->full);
    }
  for (CgStripRow *row = self->rows.items; row < self->rows.items + self->rows.length; row++)
    if (row->lane != CG_NONE)
      row->full = peaks[get_measure (self->lanes, row->lane)];
}

/* The measure of the summary row is that of its costliest lane. */
static CgId
find_summary_measure (const CgStripScene *self)
{
  const CgLane *lanes = self->lanes->lanes.items;
  CgId best = CG_NONE;

  for (CgId i = 0; i < self->lanes->lanes.length; i++)
    if (self->rows.items[self->row_of_lane[i]].lane == CG_NONE
        && (best == CG_NONE || lanes[i].weight > lanes[best].weight))
      best = i;
  return best != CG_NONE ? get_measure (self->lanes, best) : CG_NONE;
}

static void
keep_only_waits (const CgLanes *lanes, CgLane *lane)
{
  while (lane->n_bands > 0
         && lanes->bands.items[lane->first_band + lane->n_bands - 1].series->kind
                != CG_SERIES_WAITS)
    lane->n_bands--;
}

static void
fill_rows (CgStripScene *self, CgId node)
{
  const guint n_columns = (guint) self->axis.width;
  const CgId summary_measure = find_summary_measure (self);
  g_autofree guint8 *marks = node != CG_NONE ? cg_lanes_mark_node (self->lanes, node) : NULL;

  for (CgId i = 0; i < self->lanes->lanes.length; i++)
    {
      CgStripRow *row = &self->rows.items[self->row_of_lane[i]];
      CgLane lane = self->lanes->lanes.items[i];

      if (row->columns == NULL)
        row->columns = g_new0 (CgActivity, n_columns);
      if (row->lane == CG_NONE && get_measure (self->lanes, i) != summary_measure)
        keep_only_waits (self->lanes, &lane);
      cg_activity_add (row->columns, n_columns, self->lanes, &lane, marks);
    }
  scale_rows (self);
}

CgStripScene *
cg_strip_scene_new (const CgAnalysis *analysis, CgStripSettings settings,
                    const CgStripScene *previous)
{
  CgStripScene *self = g_atomic_rc_box_new0 (CgStripScene);
  CgMoments *counters[MAX_COUNTERS];
  guint n_counters;

  self->figures = cg_figures_ref (cg_analysis_get_own (analysis)->whole);
  self->lanes = previous != NULL && cg_lanes_suit (previous->lanes, analysis)
                    ? cg_lanes_ref (previous->lanes)
                    : cg_lanes_new (analysis);
  if (previous != NULL && previous->figures == self->figures)
    self->stretch = previous->stretch;
  else if (!cg_find_unusual_stretch (self->figures, &self->stretch))
    self->stretch.node = CG_NONE;
  n_counters = find_counters (self->lanes->profile, counters);
  for (guint i = 0; i < n_counters; i++)
    cg_vector_push (&self->rows,
                    ((CgStripRow){ g_strdup (counters[i]->name), .lane = CG_NONE, counters[i] }));
  add_thread_rows (self, settings.is_expanded);
  self->row_height = get_row_height (count_rows (self->lanes->profile));
  place_axis (self, settings.width);
  fill_rows (self, settings.node);
  return self;
}

CgStripScene *
cg_strip_scene_ref (CgStripScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scene (gpointer data)
{
  CgStripScene *self = data;

  for (gsize i = 0; i < self->rows.length; i++)
    {
      g_free (self->rows.items[i].name);
      g_free (self->rows.items[i].process);
      g_free (self->rows.items[i].columns);
    }
  cg_vector_clear (&self->rows);
  g_free (self->row_of_lane);
  cg_lanes_unref (self->lanes);
  cg_figures_unref (self->figures);
}

void
cg_strip_scene_unref (CgStripScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}
