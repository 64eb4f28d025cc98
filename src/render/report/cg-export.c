#include "render/report/cg-export.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"
#include "render/cg-legend.h"
#include "render/graph/cg-callouts.h"
#include "render/graph/cg-graph-drawing.h"
#include "render/graph/cg-graph-layout.h"
#include "render/report/cg-picture-marks.h"
#include "render/tiles/cg-tile-scene.h"
#include "render/time/cg-flame-chart.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 16.0
#define CAPTION_HEIGHT 28.0
#define MAP_ASPECT 0.62
/* With its margins, this stays within what PDF readers take. */
#define MAX_FLAME_LEVELS 500
#define MAX_NOTE_CHARS 2000
#define MAX_PNG_SIDE 16000.0
#define MAX_PNG_PIXELS 6e7

const char *const cg_picture_suffixes[] = { ".svg", ".pdf", ".png", NULL };

/* Either the graph and its callouts are set, or the tiles, or the chart. */
typedef struct
{
  CgGraphScene *graph;
  CgCallouts *callouts;
  CgTileScene *tiles;
  CgFlameChart *chart;
  CgNoteMap *note_map;
  GPtrArray *footnotes; /* CgNote, borrowed: those that the tiles only mark */
  GString *caption;
  CgRect bounds;
  double width; /* without margins */
  CgLegend *legend;
} Sheet;

static void
sheet_clear (Sheet *self)
{
  g_clear_pointer (&self->callouts, cg_callouts_free);
  g_clear_pointer (&self->graph, cg_graph_scene_unref);
  g_clear_pointer (&self->tiles, cg_tile_scene_unref);
  g_clear_pointer (&self->chart, cg_flame_chart_free);
  cg_legend_free (self->legend);
  cg_note_map_unref (self->note_map);
  g_ptr_array_unref (self->footnotes);
  g_string_free (self->caption, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sheet, sheet_clear)

static void
append_ranges (GString *caption, const CgAnalysis *analysis)
{
  const CgScope base = analysis->other != NULL ? analysis->other->scope : analysis->scope;
  g_autofree char *own = cg_text_for_range (analysis->scope.range, analysis->profile);
  g_autofree char *other = cg_text_for_range (base.range, analysis->profile);

  if (cg_scope_is_whole (analysis->scope))
    return;
  g_string_append (caption, " · ");
  if (base.is_rest)
    g_string_append_printf (caption, _ ("%s against the rest of the run"), own);
  else if (analysis->state->compare.mode == CG_COMPARE_RANGE)
    g_string_append_printf (caption, _ ("%s against %s"), own, other);
  else
    g_string_append (caption, own);
}

static GString *
make_caption (const CgAnalysis *analysis)
{
  CgEventType *event = cg_figures_get_event_type (analysis->figures);
  g_autofree char *title = cg_text_for_event (event);
  g_autofree char *total = cg_text_for_cost (event, analysis->figures->total);
  GString *caption = g_string_new (title);

  if (analysis->figures->comparison != NULL)
    {
      g_autofree char *change = cg_comparison_describe_total (analysis->figures);

      g_string_append_printf (caption, " · %s", change);
    }
  else if (*total != '\0')
    g_string_append_printf (
        caption, cg_event_type_is_ratio (event) ? _ (" · overall %s") : _ (" · 100%% is %s"),
        total);
  append_ranges (caption, analysis);
  for (guint i = 0; i < analysis->state->filters->len; i++)
    {
      g_autofree char *filter =
          cg_filter_to_string (&g_array_index (analysis->state->filters, CgFilter, i));

      g_string_append_printf (caption, " · %s", filter);
    }
  return caption;
}

static void
add_footnotes (Sheet *self, const GPtrArray *notes)
{
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    if (!g_ptr_array_find (self->footnotes, notes->pdata[i], NULL))
      g_ptr_array_add (self->footnotes, notes->pdata[i]);
}

static void
lay_out_tiles (Sheet *self, const CgPicture *picture, CgId centre)
{
  const CgViewState *state = picture->state;
  const CgPage page = state->page == CG_PAGE_MAP ? CG_PAGE_MAP : CG_PAGE_FLAME;
  g_autoptr (CgPlaces) places = cg_places_new (picture->analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (CgTree) tree = cg_tree_new (places, cg_tree_options_for_page (page, state, centre));
  const CgTileFrame flame = { state->icicle ? CG_TILES_ICICLE : CG_TILES_FLAME, picture->width,
                              MAX_FLAME_LEVELS * CG_TILE_ROW_HEIGHT };
  const CgTileFrame map = { CG_TILES_MAP, picture->width, round (picture->width * MAP_ASPECT) };

  self->tiles = cg_tile_scene_new (picture->analysis, tree, state->zoom_paths[page], state->search,
                                   page == CG_PAGE_MAP ? map : flame);
  self->bounds = (CgRect){ 0, 0, picture->width, self->tiles->frame.height };
  add_footnotes (self, cg_note_map_get_for_profile (self->note_map));
  for (CgId tile = 0; tile < self->tiles->tiles.length; tile++)
    {
      const CgId node = self->tiles->tiles.items[tile].row.node;

      add_footnotes (self, cg_tile_scene_get_notes (self->tiles, tile, self->note_map));
      add_footnotes (self,
                     node != CG_NONE ? cg_note_map_get_for_node (self->note_map, node) : NULL);
    }
  if (self->tiles->is_cut)
    g_string_append_printf (self->caption, " · %s", _ ("Deeper levels are left out"));
}

static gboolean
lay_out_chart (Sheet *self, const CgPicture *picture, GError **error)
{
  const double max_height = MAX_FLAME_LEVELS * CG_TILE_ROW_HEIGHT;
  const GPtrArray *notes = cg_note_map_get_for_ranges (self->note_map);
  CgAxis axis;

  if (!cg_profile_has_times (picture->analysis->profile))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND,
                           _ ("The profile has no times, so it has no timeline."));
      return FALSE;
    }
  self->chart = cg_flame_chart_new (picture->analysis, NULL, picture->state->search);
  axis = (CgAxis){ cg_flame_chart_get_shown (self->chart, picture->state), 0, picture->width };
  self->bounds =
      (CgRect){ 0, 0, picture->width, CG_RULER_HEIGHT + MIN (self->chart->height, max_height) };
  cg_flame_chart_lay_out (self->chart, axis, 0, self->bounds.height);
  add_footnotes (self, cg_note_map_get_for_profile (self->note_map));
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    if (cg_range_overlaps (((const CgNote *) notes->pdata[i])->target->range, axis.shown))
      g_ptr_array_add (self->footnotes, notes->pdata[i]);
  if (self->chart->height > max_height)
    g_string_append_printf (self->caption, " · %s", _ ("Further rows are left out"));
  return TRUE;
}

static gboolean
lay_out (Sheet *self, const CgPicture *picture, GCancellable *cancellable, GError **error)
{
  const CgAnalysis *analysis = picture->analysis;
  const CgId centre = cg_analysis_resolve (analysis, picture->state->centre);

  if (centre == CG_NONE)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_EMPTY,
                           _ ("The selected parts and filters leave nothing to draw."));
      return FALSE;
    }
  if (picture->state->page == CG_PAGE_TIMELINE)
    {
      if (!lay_out_chart (self, picture, error))
        return FALSE;
    }
  else if (picture->state->page != CG_PAGE_GRAPH)
    lay_out_tiles (self, picture, centre);
  else
    {
      self->graph = cg_graph_lay_out (analysis, centre, &picture->state->graph, cancellable, error);
      if (self->graph == NULL)
        return FALSE;
      self->callouts = cg_callouts_new (self->graph, self->note_map);
      self->bounds = self->callouts->bounds;
    }
  if (analysis->estimated
      || (self->tiles != NULL && cg_tree_get_places (self->tiles->tree)->estimated))
    g_string_prepend (g_string_prepend (self->caption, " · "), _ ("Estimated from the call graph"));
  self->width = MAX (self->bounds.width,
                     MIN (cg_text_guess_width (self->caption->str, CG_TEXT_BODY), picture->width));
  return TRUE;
}

static char *
dup_footnote (const CgNote *note)
{
  g_autofree char *target = cg_target_to_string (note->target);
  g_autofree char *text = cg_text_truncate (note->text, MAX_NOTE_CHARS);

  return g_strdup_printf ("%s: %s", target, text);
}

/* Returns their height, with the legend's. Without a painter, it only measures. */
static double
draw_footnotes (const Sheet *self, const CgPainter *painter, double top)
{
  const double indent = CG_NOTE_MARK_SIZE + 6;
  double y =
      top + MARGIN
      + cg_legend_paint (self->legend, painter, (CgPoint){ MARGIN, top + MARGIN }, self->width);

  for (guint i = 0; i < self->footnotes->len; i++)
    {
      const CgNote *note = self->footnotes->pdata[i];
      g_autofree char *text = dup_footnote (note);
      g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
      CgRect box = { MARGIN + indent, y + MARGIN / 2, self->width - indent, 0 };

      for (char **line = lines; *line != NULL; line++)
        box.height += (1 + floor (cg_text_guess_width (*line, CG_TEXT_BODY) / box.width))
                      * cg_text_get_line_height (CG_TEXT_BODY);
      y = box.y + box.height;
      if (painter == NULL)
        continue;
      cg_draw_note_mark (painter->cr, painter->theme, (CgPoint){ MARGIN, box.y + 3 }, note->colour);
      cg_painter_draw_text (painter, text, box, CG_TEXT_WRAPPED, painter->theme->text);
    }
  return y - top;
}

/* Where the scene's own origin lies on the sheet. */
static CgPoint
find_origin (const Sheet *self)
{
  return (CgPoint){ MARGIN + round ((self->width - self->bounds.width) / 2 - self->bounds.x),
                    MARGIN + CAPTION_HEIGHT - self->bounds.y };
}

static void
draw (const Sheet *self, cairo_surface_t *surface, const CgTheme *theme)
{
  cairo_t *cr = cairo_create (surface);
  g_auto (CgPainter) page = { 0 };
  g_auto (CgPainter) painter = { 0 };

  cg_painter_init (&page, cr, theme, NULL);
  cg_painter_fill_box (&page, page.clip, 0, theme->background);
  cg_painter_draw_text (&page, self->caption->str,
                        (CgRect){ MARGIN, MARGIN / 2, self->width, CAPTION_HEIGHT }, CG_TEXT_BODY,
                        theme->dim_text);
  draw_footnotes (self, &page, MARGIN + CAPTION_HEIGHT + self->bounds.height);

  cairo_translate (cr, find_origin (self).x, find_origin (self).y);
  cg_painter_init (&painter, cr, theme, NULL);
  if (self->chart != NULL)
    cg_flame_chart_draw (self->chart, &painter, self->chart->analysis->state,
                         cg_note_map_get_for_ranges (self->note_map));
  else if (self->tiles != NULL)
    cg_tile_scene_draw (self->tiles, &painter, self->note_map);
  else
    {
      cg_graph_draw (self->graph, &painter, CG_GRAPH_NO_HIT, CG_GRAPH_NO_HIT);
      cg_callouts_draw (self->callouts, &painter);
    }
  cairo_destroy (cr);
}

static cairo_status_t
append (void *file, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (file, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (CgPictureFormat format, double width, double height, GByteArray *file)
{
  const double scale =
      fmin (2, fmin (MAX_PNG_SIDE / MAX (width, height), sqrt (MAX_PNG_PIXELS / (width * height))));
  cairo_surface_t *surface;

  if (format == CG_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append, file, width, height);
  if (format == CG_PICTURE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append, file, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
      return surface;
    }
  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) (width * scale),
                                        (int) (height * scale));
  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

static Sheet
start_sheet (const CgPicture *picture)
{
  return (Sheet){ .note_map = cg_note_map_new (picture->annotations, picture->analysis->graph),
                  .footnotes = g_ptr_array_new (),
                  .legend = cg_legend_new (picture->state->page == CG_PAGE_TIMELINE
                                               ? cg_analysis_get_own (picture->analysis)
                                               : picture->analysis),
                  .caption = make_caption (picture->analysis) };
}

static CgPoint
measure (const Sheet *self)
{
  return (CgPoint){ ceil (self->width + 2 * MARGIN),
                    ceil (self->bounds.height + CAPTION_HEIGHT + draw_footnotes (self, NULL, 0)
                          + 2 * MARGIN) };
}

static GBytes *
write_sheet (const Sheet *self, CgPictureFormat format, gboolean is_dark, GError **error)
{
  const CgPoint size = measure (self);
  g_autoptr (GByteArray) file = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (format, size.x, size.y, file);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  draw (self, surface, cg_theme_get (is_dark));
  if (format == CG_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append, file);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&file));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn (%s)"),
               cairo_status_to_string (status));
  return NULL;
}

GBytes *
cg_export (const CgPicture *picture, GCancellable *cancellable, GError **error)
{
  g_auto (Sheet) sheet = start_sheet (picture);

  return lay_out (&sheet, picture, cancellable, error)
             ? write_sheet (&sheet, picture->format, picture->dark, error)
             : NULL;
}

char *
cg_export_for_page (const CgPicture *picture, guint number, GCancellable *cancellable,
                    GError **error)
{
  static const char *const themes[] = { "light", "dark" };
  g_auto (Sheet) sheet = start_sheet (picture);
  g_autoptr (GString) svg = g_string_new (NULL);
  CgPoint size, origin;

  if (!lay_out (&sheet, picture, cancellable, error))
    return NULL;
  size = measure (&sheet);
  origin = find_origin (&sheet);
  g_string_printf (svg, "<svg width=\"%ld\" viewBox=\"0 0 %ld %ld\">", lround (size.x),
                   lround (size.x), lround (size.y));
  for (gsize i = 0; i < G_N_ELEMENTS (themes); i++)
    {
      g_autoptr (GBytes) file = write_sheet (&sheet, CG_PICTURE_SVG, i > 0, error);
      g_autofree char *prefix = g_strdup_printf ("%s%u-", themes[i], number);

      if (file == NULL)
        return NULL;
      g_string_append_printf (svg, "<g class=\"%s\" aria-hidden=\"true\">", themes[i]);
      cg_picture_embed (svg, file, prefix);
      g_string_append (svg, "</g>");
    }
  g_string_append_printf (svg, "<g class=\"marks\" transform=\"translate(%ld %ld)\">",
                          lround (origin.x), lround (origin.y));
  if (sheet.chart != NULL)
    cg_picture_mark_chart (svg, sheet.chart);
  else if (sheet.tiles != NULL)
    cg_picture_mark_tiles (svg, sheet.tiles);
  else
    cg_picture_mark_graph (svg, sheet.graph);
  return g_string_free (g_string_append (g_steal_pointer (&svg), "</g></svg>"), FALSE);
}

char *
cg_export_dup_caption (const CgAnalysis *analysis)
{
  return g_string_free (make_caption (analysis), FALSE);
}
