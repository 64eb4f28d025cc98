#include "render/time/cg-flame-chart.h"

#include "model/cg-names.h"
#include "present/cg-time-text.h"
#include "render/time/cg-moment-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#define COUNTER_HEIGHT 36.0
#define INSTANTS_HEIGHT 14.0
#define SECTION_GAP 6.0
/* More rows of moments than this would push the threads out of sight, and go below them. */
#define MAX_LEADING_MOMENTS 3
#define RANGE_MARGIN 1.1
#define MAX_NAME_CHARS 200
#define PICK_TOLERANCE 2.0

static double
measure_body (const CgChartSection *section)
{
  if (section->lane != NULL)
    return section->lane->n_rows * CG_CHART_ROW_HEIGHT;
  return section->moments->kind == CG_MOMENTS_COUNTER ? COUNTER_HEIGHT : INSTANTS_HEIGHT;
}

static void
stack_sections (CgFlameChart *self)
{
  self->height = 0;
  for (gsize i = 0; i < self->sections.length; i++)
    {
      CgChartSection *section = &self->sections.items[i];

      section->top = self->height;
      section->height =
          CG_CHART_HEADER_HEIGHT + (section->is_folded ? 0 : measure_body (section) + SECTION_GAP);
      self->height += section->height;
    }
}

static void
add_moments (CgFlameChart *self)
{
  for (guint i = 0; i < cg_profile_count_moments (self->lanes->profile); i++)
    cg_vector_push (
        &self->sections,
        ((CgChartSection){ .moments = cg_profile_get_moments (self->lanes->profile, i) }));
}

CgFlameChart *
cg_flame_chart_new (const CgAnalysis *analysis, CgLanes *lanes, const char *search)
{
  CgFlameChart *self = g_new0 (CgFlameChart, 1);
  const gboolean moments_lead = cg_profile_count_moments (analysis->profile) <= MAX_LEADING_MOMENTS;
  const CgCallGraph *graph;

  self->analysis = cg_analysis_ref ((CgAnalysis *) cg_analysis_get_own (analysis));
  self->lanes = cg_lanes_suit (lanes, analysis) ? cg_lanes_ref (lanes) : cg_lanes_new (analysis);
  graph = self->lanes->figures->graph;
  self->search = search[strspn (search, " ")] != '\0' ? cg_search_new (graph, search) : NULL;
  self->colours = g_new0 (guint32, (gsize) graph->n_functions + 1);
  self->labels = cg_name_labels_new (graph);
  self->axis = (CgAxis){ self->lanes->run, 0, 1 };
  if (moments_lead)
    add_moments (self);
  for (gsize i = 0; i < self->lanes->lanes.length; i++)
    if (cg_figures_has_part (self->analysis->figures, self->lanes->lanes.items[i].part)
        && self->lanes->lanes.items[i].n_rows > 0)
      cg_vector_push (&self->sections, ((CgChartSection){ .lane = &self->lanes->lanes.items[i] }));
  if (!moments_lead)
    add_moments (self);
  stack_sections (self);
  return self;
}

void
cg_flame_chart_free (CgFlameChart *self)
{
  cg_name_labels_free (self->labels);
  g_free (self->colours);
  cg_vector_clear (&self->boxes);
  cg_vector_clear (&self->sections);
  g_clear_pointer (&self->search, cg_search_free);
  cg_lanes_unref (self->lanes);
  cg_analysis_unref (self->analysis);
  g_free (self);
}

CgRange
cg_flame_chart_get_shown (const CgFlameChart *self, const CgViewState *state)
{
  const CgRange run = self->lanes->run;
  const gboolean follows_range = cg_range_is_whole (state->timeline);
  CgRange shown = follows_range ? state->range : state->timeline;

  shown.to = MIN (shown.to, run.to);
  return cg_range_zoom (cg_range_fit (shown, run), follows_range ? RANGE_MARGIN : 1, 0.5, run);
}

void
cg_flame_chart_fold (CgFlameChart *self, CgId section, gboolean is_folded)
{
  self->sections.items[section].is_folded = is_folded;
  stack_sections (self);
}

/* A part is the same in every profile that is made from one, and so are its moments. */
static gconstpointer
get_key (const CgChartSection *section)
{
  return section->lane != NULL ? GUINT_TO_POINTER (section->lane->part)
                               : (gconstpointer) section->moments;
}

void
cg_flame_chart_fold_like (CgFlameChart *self, const CgFlameChart *other)
{
  g_autoptr (GHashTable) folded = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < other->sections.length; i++)
    if (other->sections.items[i].is_folded)
      g_hash_table_add (folded, (gpointer) get_key (&other->sections.items[i]));
  for (gsize i = 0; i < self->sections.length; i++)
    self->sections.items[i].is_folded =
        g_hash_table_contains (folded, get_key (&self->sections.items[i]));
  stack_sections (self);
}

void
cg_flame_chart_lay_out (CgFlameChart *self, CgAxis axis, double scroll, double view_height)
{
  const double bottom = scroll + view_height - CG_RULER_HEIGHT;

  self->axis = axis;
  self->scroll = scroll;
  self->view_height = view_height;
  self->boxes.length = 0;
  for (gsize i = 0; i < self->sections.length && self->sections.items[i].top < bottom; i++)
    {
      const CgChartSection *section = &self->sections.items[i];

      if (section->lane == NULL || section->is_folded || section->top + section->height <= scroll)
        continue;
      for (CgId j = 0; j < section->lane->n_bands; j++)
        {
          const CgBand *band = &self->lanes->bands.items[section->lane->first_band + j];

          cg_chart_boxes_add (&self->boxes, self->lanes, band, &axis,
                              section->top + CG_CHART_HEADER_HEIGHT
                                  + band->first_row * CG_CHART_ROW_HEIGHT,
                              scroll, bottom);
        }
    }
}

/* Whole pixels, less one that parts a box from its neighbour if it can spare it. */
CgRect
cg_flame_chart_locate (const CgFlameChart *self, const CgChartBox *box)
{
  const int left = (int) MAX (box->left, self->axis.left);
  const int width = (int) MIN (box->right, self->axis.left + self->axis.width + 1) - left;

  return (CgRect){ left, box->top - self->scroll + CG_RULER_HEIGHT,
                   width > 3 ? width - 1 : MAX (width, 1), CG_CHART_ROW_HEIGHT - 1 };
}

const CgChartBox *
cg_flame_chart_pick (const CgFlameChart *self, CgPoint point)
{
  const double y = point.y - CG_RULER_HEIGHT + self->scroll;
  const CgChartBox *nearest = NULL;
  double least = PICK_TOLERANCE;

  for (gsize i = 0; point.y >= CG_RULER_HEIGHT && i < self->boxes.length; i++)
    {
      const CgChartBox *box = &self->boxes.items[i];
      const double distance = MAX (MAX (box->left - point.x, point.x - box->right), 0);

      if (y >= box->top && y < box->top + CG_CHART_ROW_HEIGHT && distance <= least)
        {
          nearest = box;
          least = distance;
        }
    }
  return nearest;
}

static const CgChartSection *
pick_section (const CgFlameChart *self, double y)
{
  for (gsize i = 0; y >= CG_RULER_HEIGHT && i < self->sections.length; i++)
    if (y - CG_RULER_HEIGHT + self->scroll
        < self->sections.items[i].top + self->sections.items[i].height)
      return &self->sections.items[i];
  return NULL;
}

CgId
cg_flame_chart_pick_header (const CgFlameChart *self, double y)
{
  const CgChartSection *section = pick_section (self, y);

  return section != NULL
                 && y - CG_RULER_HEIGHT + self->scroll < section->top + CG_CHART_HEADER_HEIGHT
             ? (CgId) (section - self->sections.items)
             : CG_NONE;
}

static char *
describe_box (const CgFlameChart *self, const CgChartBox *box, double x)
{
  const CgBoxExtent extent = cg_chart_box_measure (box, self->lanes, &self->axis, x);
  const CgTime length = extent.range.to - extent.range.from;
  g_autofree char *whole_name = cg_call_graph_dup_name (
      self->lanes->figures->graph, cg_lanes_get_node (self->lanes, box->frame));
  g_autofree char *name = cg_text_shorten_name (whole_name, MAX_NAME_CHARS);
  g_autofree char *start = cg_text_for_time (
      extent.range.from, MIN (length, self->axis.shown.to - self->axis.shown.from) / 100);
  g_autofree char *duration = cg_text_for_duration (length);
  GString *text = g_string_new (name);

  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Start: %s"), start);
  g_string_append_c (text, '\n');
  if (extent.is_rough)
    g_string_append_printf (text, _ ("Duration: about %s of what is shown"), duration);
  else if (extent.n_samples > 0)
    g_string_append_printf (text,
                            ngettext ("Duration: about %s, from %'u sample",
                                      "Duration: about %s, from %'u samples", extent.n_samples),
                            duration, extent.n_samples);
  else
    g_string_append_printf (
        text, box->series->kind == CG_SERIES_WAITS ? _ ("Waiting: %s") : _ ("Duration: %s"),
        duration);
  cg_append_arguments (text, cg_series_get_arguments (box->series, box->position));
  return g_string_free (text, FALSE);
}

char *
cg_flame_chart_describe (const CgFlameChart *self, CgPoint point)
{
  const CgChartBox *box = cg_flame_chart_pick (self, point);
  const CgChartSection *section = pick_section (self, point.y);

  if (box != NULL)
    return describe_box (self, box, point.x);
  if (section != NULL && section->moments != NULL
      && cg_flame_chart_pick_header (self, point.y) == CG_NONE)
    return cg_moments_describe (section->moments, self->lanes->start, &self->axis, point.x);
  return NULL;
}
