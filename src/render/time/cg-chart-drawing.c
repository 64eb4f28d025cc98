/* Draws the view of a flame chart. Most of its boxes are a pixel or two wide, and filling each
 * would take many frames. So those of a row are written into an image one pixel high, which is
 * stretched to the height of the row. Only boxes with room for a name are shapes. */
#include "render/time/cg-flame-chart.h"

#include "render/cg-palette.h"
#include "render/time/cg-moment-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_LABEL_WIDTH 28.0
#define LABEL_PADDING 4.0
#define PREFETCHED_BOXES 24
#define OPAQUE 0xff000000U

/* The narrow boxes of a row. */
typedef struct
{
  cairo_surface_t *image;
  guint32 *pixels;
} Row;

static guint32
pack (CgColour colour)
{
  return OPAQUE | (guint32) lround (colour.red * 255) << 16
         | (guint32) lround (colour.green * 255) << 8 | (guint32) lround (colour.blue * 255);
}

static CgColour
unpack (guint32 pixel)
{
  return (CgColour){ (pixel >> 16 & 0xff) / 255.0, (pixel >> 8 & 0xff) / 255.0,
                     (pixel & 0xff) / 255.0 };
}

static guint32
blend (guint32 a, guint32 b)
{
  return OPAQUE | ((a & 0xfefefe) / 2 + (b & 0xfefefe) / 2);
}

static gboolean
is_faded (const CgFlameChart *self, CgId node)
{
  return self->search != NULL && !cg_search_matches (self->search, node);
}

/* What a search finds is stronger than the rest, whoever's it is. A wait is pale. */
static guint32
get_colour (CgFlameChart *self, const CgChartBox *box, guint32 background)
{
  const CgId node = cg_lanes_get_node (self->lanes, box->frame);
  guint32 *colour = &self->colours[node];

  if (*colour == 0)
    *colour = pack (is_faded (self, node) ? cg_theme_tint (self->theme, CG_HUE_GREY, CG_TONE_SOFT)
                    : self->search != NULL
                        ? cg_theme_tint_trend (self->theme, 0.9)
                        : cg_theme_tint (self->theme, cg_palette_get_hue (self->analysis, node),
                                         CG_TONE_MEDIUM));
  return box->series->kind == CG_SERIES_WAITS ? blend (blend (*colour, background), background)
                                              : *colour;
}

static void
write_pixels (Row *row, const CgAxis *axis, CgRect place, guint32 colour)
{
  const int n_pixels = (int) axis->width;
  const int left = (int) (place.x - axis->left);

  if (row->image == NULL)
    {
      row->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, n_pixels, 1);
      row->pixels = (guint32 *) (gpointer) cairo_image_surface_get_data (row->image);
    }
  for (int x = MAX (left, 0); row->pixels != NULL && x < MIN (left + (int) place.width, n_pixels);
       x++)
    row->pixels[x] = colour;
}

static void
paint_row (const Row *row, const CgAxis *axis, cairo_t *cr, double top)
{
  cairo_surface_mark_dirty (row->image);
  cairo_save (cr);
  cairo_translate (cr, axis->left, top);
  cairo_scale (cr, 1, CG_CHART_ROW_HEIGHT - 1);
  cairo_set_source_surface (cr, row->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_rectangle (cr, 0, 0, (int) axis->width, 1);
  cairo_fill (cr);
  cairo_restore (cr);
  cairo_surface_destroy (row->image);
}

static void
draw_wide_box (CgFlameChart *self, const CgPainter *painter, const CgChartBox *box, CgRect place,
               guint32 colour)
{
  const CgId node = cg_lanes_get_node (self->lanes, box->frame);

  cg_painter_fill_box (painter, place, 0, unpack (colour));
  cg_painter_set_colour (painter,
                         is_faded (self, node) || box->series->kind == CG_SERIES_WAITS
                             ? painter->theme->dim_text
                             : painter->theme->text,
                         1);
  cg_name_labels_draw (self->labels, painter, node,
                       (CgRect){ place.x + LABEL_PADDING, place.y,
                                 place.width - 1.5 * LABEL_PADDING, place.height });
}

static void
draw_boxes (CgFlameChart *self, const CgPainter *painter, gboolean waits)
{
  /* Rows start at any pixel, so each has its place by its top. */
  const gsize n_tops = (gsize) (self->view_height + 2 * CG_CHART_ROW_HEIGHT);
  g_autofree Row *rows = g_new0 (Row, n_tops);
  const guint32 background = pack (painter->theme->background);

  if (self->theme != painter->theme)
    memset (self->colours, 0, self->lanes->figures->graph->n_functions * sizeof *self->colours);
  self->theme = painter->theme;
  for (gsize i = 0; i < self->boxes.length; i++)
    {
      const CgChartBox *box = &self->boxes.items[i];
      CgRect place;
      guint32 colour;

      if ((box->series->kind == CG_SERIES_WAITS) != waits)
        continue;
      if (i + PREFETCHED_BOXES < self->boxes.length)
        __builtin_prefetch (&self->lanes->contexts[box[PREFETCHED_BOXES].frame].function);
      place = cg_flame_chart_locate (self, box);
      colour = get_colour (self, box, background);
      if (place.width >= MIN_LABEL_WIDTH)
        draw_wide_box (self, painter, box, place, colour);
      else
        write_pixels (&rows[(gsize) place.y], &self->axis, place, colour);
    }
  for (gsize top = 0; top < n_tops; top++)
    if (rows[top].image != NULL)
      paint_row (&rows[top], &self->axis, painter->cr, (double) top);
}

static char *
dup_title (const CgFlameChart *self, const CgChartSection *section)
{
  g_autofree char *name = NULL;
  const char *process;

  if (section->lane == NULL)
    return g_strdup_printf (section->moments->kind == CG_MOMENTS_COUNTER
                                ? _ ("%s (counter)")
                                : _ ("%s (instant events)"),
                            section->moments->name);
  name = cg_lanes_dup_name (self->lanes, section->lane);
  process = cg_lanes_get_process (self->lanes, section->lane);
  return self->lanes->has_groups && *process != '\0' ? g_strconcat (process, " · ", name, NULL)
                                                     : g_steal_pointer (&name);
}

static void
draw_header (const CgFlameChart *self, const CgPainter *painter, const CgChartSection *section,
             double top)
{
  const CgPoint arrow = { self->axis.left + 12, top + CG_CHART_HEADER_HEIGHT / 2 };
  g_autofree char *title = dup_title (self, section);
  cairo_t *cr = painter->cr;

  cg_painter_fill_box (
      painter, (CgRect){ self->axis.left, top, self->axis.width, CG_CHART_HEADER_HEIGHT - 2 }, 0,
      cg_theme_tint (painter->theme, CG_HUE_GREY, CG_TONE_SOFT));
  cairo_move_to (cr, arrow.x - (section->is_folded ? 2 : 4),
                 arrow.y - (section->is_folded ? 5 : 3));
  cairo_rel_line_to (cr, 4, 4);
  cairo_rel_line_to (cr, section->is_folded ? -4 : 4, section->is_folded ? 4 : -4);
  cg_painter_set_colour (painter, painter->theme->dim_text, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cg_painter_draw_text (
      painter, title,
      (CgRect){ arrow.x + 12, top, self->axis.width - 30, CG_CHART_HEADER_HEIGHT - 2 },
      CG_TEXT_SMALL | CG_TEXT_BOLD, painter->theme->text);
}

static void
draw_sections (const CgFlameChart *self, const CgPainter *painter, gboolean headers)
{
  for (gsize i = 0; i < self->sections.length; i++)
    {
      const CgChartSection *section = &self->sections.items[i];
      const double top = section->top - self->scroll + CG_RULER_HEIGHT;

      if (top >= self->view_height || top + section->height <= CG_RULER_HEIGHT)
        continue;
      if (headers)
        draw_header (self, painter, section, top);
      else if (section->moments != NULL && !section->is_folded)
        cg_moments_draw (section->moments, self->lanes->start, &self->axis, painter,
                         top + CG_CHART_HEADER_HEIGHT,
                         section->height - CG_CHART_HEADER_HEIGHT - 4);
    }
}

static void
clip (const CgFlameChart *self, cairo_t *cr, double top)
{
  cairo_save (cr);
  cairo_rectangle (cr, self->axis.left, top, self->axis.width, self->view_height - top);
  cairo_clip (cr);
}

void
cg_flame_chart_draw (CgFlameChart *self, const CgPainter *painter, const CgViewState *state,
                     const GPtrArray *notes)
{
  clip (self, painter->cr, 0);
  cg_axis_draw_ruler (&self->axis, painter, self->view_height);
  cg_axis_draw_notes (&self->axis, painter, notes);
  clip (self, painter->cr, CG_RULER_HEIGHT);
  if (self->lanes->has_waits)
    draw_boxes (self, painter, TRUE);
  draw_boxes (self, painter, FALSE);
  draw_sections (self, painter, FALSE);
  cairo_restore (painter->cr);
  cg_axis_draw_ranges (&self->axis, painter, state->range,
                       state->compare.mode == CG_COMPARE_RANGE ? &state->compare.base_range : NULL,
                       self->view_height);
  clip (self, painter->cr, CG_RULER_HEIGHT);
  draw_sections (self, painter, TRUE);
  cairo_restore (painter->cr);
  cairo_restore (painter->cr);
}
