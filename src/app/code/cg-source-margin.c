#include "app/code/cg-source-margin.h"

#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "render/cg-painter.h"
#include "render/cg-palette.h"

#include <math.h>

/* Where each column ends, in characters */
#define SHARE_END 7.5F
#define VALUE_END 15.5F
#define NUMBER_END 21.5F
#define MARGIN_END 23.0F

#define MAX_NOTE_CHARS 200
#define BAND_ALPHA 0.14F

static graphene_size_t
measure_character (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  return GRAPHENE_SIZE_INIT ((float) width, (float) height);
}

int
cg_margin_get_width (GtkWidget *widget)
{
  return (int) (measure_character (widget).width * MARGIN_END);
}

int
cg_margin_get_row_height (GtkWidget *widget)
{
  return (int) measure_character (widget).height;
}

static void
draw_text (const CgMargin *self, const char *text, graphene_point_t at, gboolean ends_there,
           CgColour colour)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  const GdkRGBA rgba = cg_colour_to_rgba (colour);
  int width;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_get_pixel_size (layout, &width, NULL);
  at.x = roundf (at.x) - (ends_there ? (float) width : 0);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &at);
  gtk_snapshot_append_layout (self->snapshot, layout, &rgba);
  gtk_snapshot_restore (self->snapshot);
}

static void
draw_column (const CgMargin *self, const char *text, float end, int y, CgColour colour)
{
  draw_text (self, text,
             GRAPHENE_POINT_INIT (
                 self->visible.origin.x + end * measure_character (self->widget).width, (float) y),
             TRUE, colour);
}

static void
draw_cost (const CgMargin *self, int y, const CgSiteCost *site, double hue)
{
  const CgFigures *figures = self->listing->sites->figures;
  const graphene_size_t character = measure_character (self->widget);
  const gboolean is_compared = figures->comparison != NULL;
  const CgPair pair = is_compared ? cg_site_cost_get_pair (site, figures) : (CgPair){ 0 };
  const GdkRGBA tint = cg_colour_to_rgba (
      is_compared ? cg_theme_tint_trend (cg_get_theme (), cg_pair_get_trend (pair))
                  : cg_theme_tint (cg_get_theme (), hue, CG_TONE_MEDIUM));
  g_autofree char *first =
      is_compared ? cg_text_for_side (figures, pair.before)
                  : cg_text_for_share (cg_figures_get_share (figures, site->cost), FALSE);
  g_autofree char *second =
      is_compared ? cg_text_for_side (figures, pair.after)
                  : cg_text_for_cost (cg_figures_get_event_type (figures), site->cost);

  if (site->weight > 0)
    gtk_snapshot_append_color (
        self->snapshot, &tint,
        &GRAPHENE_RECT_INIT (self->visible.origin.x, (float) y + 1,
                             roundf ((float) (site->weight / self->listing->heaviest_site)
                                     * (VALUE_END + 0.5F) * character.width),
                             character.height - 2));
  draw_column (self, first, SHARE_END, y,
               is_compared ? cg_get_theme ()->dim_text : cg_get_theme ()->text);
  draw_column (self, second, VALUE_END, y,
               is_compared ? cg_get_theme ()->text : cg_get_theme ()->dim_text);
}

void
cg_margin_draw_background (const CgMargin *self)
{
  const GdkRGBA background = cg_colour_to_rgba (cg_get_theme ()->background);
  GdkRGBA shade = cg_colour_to_rgba (cg_get_theme ()->text);
  graphene_rect_t box = self->visible;

  shade.alpha = 0.04F;
  box.size.width = roundf (measure_character (self->widget).width * (NUMBER_END + 0.75F));
  gtk_snapshot_append_color (self->snapshot, &background, &box);
  gtk_snapshot_append_color (self->snapshot, &shade, &box);
}

/* Tints the text of a line that only one side has, in the colour of what @mark does to the cost. */
static void
draw_band (const CgMargin *self, int y, const char *mark)
{
  const graphene_size_t character = measure_character (self->widget);
  GdkRGBA tint = cg_colour_to_rgba (
      cg_theme_tint (cg_get_theme (), *mark == '+' ? CG_HUE_MORE : CG_HUE_LESS, CG_TONE_STRONG));

  tint.alpha = BAND_ALPHA;
  gtk_snapshot_append_color (
      self->snapshot, &tint,
      &GRAPHENE_RECT_INIT (self->visible.origin.x + roundf (character.width * (NUMBER_END + 0.25F)),
                           (float) y, self->visible.size.width, character.height));
}

void
cg_margin_draw_line (const CgMargin *self, int y, guint section, guint32 number)
{
  const CgLine *line = cg_source_listing_find (self->listing, section, number);
  const char *mark = cg_source_listing_get_mark (self->listing, section, number);
  g_autofree char *text = number > 0 ? g_strdup_printf ("%u", number) : g_strdup ("?");

  if (*mark != '\0')
    draw_band (self, y, mark);
  draw_column (self, mark, MARGIN_END, y, cg_get_theme ()->text);
  if (line != NULL && cg_site_cost_is_line (line->sites))
    draw_cost (self, y, line->sites, CG_HUE_HEAT);
  draw_column (self, text, NUMBER_END, y, cg_get_theme ()->dim_text);
}

static void
draw_note (const CgMargin *self, graphene_point_t at, const CgNote *note)
{
  const graphene_size_t character = measure_character (self->widget);
  const GdkRGBA tint = cg_colour_to_rgba (
      cg_theme_tint (cg_get_theme (), cg_hue_of_note (note->colour), CG_TONE_SOFT));
  g_autofree char *text = g_strdelimit (cg_text_truncate (note->text, MAX_NOTE_CHARS), "\n", ' ');
  const graphene_rect_t box =
      GRAPHENE_RECT_INIT (at.x, at.y, self->visible.size.width, character.height);
  cairo_t *cr;

  gtk_snapshot_append_color (self->snapshot, &tint, &box);
  cr = gtk_snapshot_append_cairo (self->snapshot, &box);
  cg_draw_note_mark (
      cr, cg_get_theme (),
      (CgPoint){ at.x + 3, at.y + round ((character.height - CG_NOTE_MARK_SIZE) / 2) },
      note->colour);
  cairo_destroy (cr);
  draw_text (self, text, GRAPHENE_POINT_INIT (at.x + (float) CG_NOTE_MARK_SIZE + 9, at.y), FALSE,
             cg_get_theme ()->text);
}

void
cg_margin_draw_aside (const CgMargin *self, int x, int y, const CgAside *aside)
{
  const graphene_point_t at = {
    MAX ((float) x, self->visible.origin.x + (float) cg_margin_get_width (self->widget)), (float) y
  };
  g_autofree char *text =
      aside->site != NULL ? cg_source_listing_describe (self->listing, aside->site) : NULL;

  if (aside->site == NULL)
    {
      draw_note (self, at, aside->note);
      return;
    }
  if (aside->site->kind == CG_SITE_COST && aside->site->cost != CG_COST_UNKNOWN)
    draw_band (self, y, text);
  if (aside->site->kind == CG_SITE_COST && aside->site->weight > 0)
    draw_cost (self, y, aside->site, CG_HUE_HEAT);
  if (aside->site->kind == CG_SITE_CALL)
    draw_cost (self, y, aside->site,
               cg_palette_get_hue (self->listing->analysis, aside->site->target_function));
  draw_text (self, text, at, FALSE,
             aside->site->kind == CG_SITE_CALL ? cg_get_theme ()->accent
                                               : cg_get_theme ()->dim_text);
}
