#include "render/cg-painter.h"

#include <math.h>

#define HATCH_SPACING 7.0

static double
get_font_size (CgTextStyle style)
{
  return style & CG_TEXT_SMALL ? 11 : 13;
}

double
cg_text_get_line_height (CgTextStyle style)
{
  return get_font_size (style) * 1.4;
}

double
cg_text_guess_width (const char *text, CgTextStyle style)
{
  double ems = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (strchr ("mwMW%@", *p) != NULL || g_unichar_iswide (g_utf8_get_char (p)))
      ems += 1.02;
    else if (strchr ("fijlrt .,:;'|()", *p) != NULL)
      ems += 0.4;
    else
      ems += g_ascii_islower (*p) || g_ascii_isdigit (*p) || *p == '_' ? 0.63 : 0.76;
  return ems * get_font_size (style) * (style & CG_TEXT_BOLD ? 1.1 : 1);
}

/* Pango keeps a font map for each thread, and each would load the fonts again. So the workers pass
 * one around, which belongs to one painter at a time. */
static PangoFontMap *spare_fonts;

static gboolean
is_on_main_loop (void)
{
  return g_main_context_is_owner (g_main_context_default ());
}

static PangoLayout *
create_layout (cairo_t *cr)
{
  g_autoptr (PangoFontMap) fonts = NULL;
  PangoContext *context;
  PangoLayout *layout;

  if (is_on_main_loop ())
    return pango_cairo_create_layout (cr);
  fonts = g_atomic_pointer_exchange (&spare_fonts, NULL);
  if (fonts == NULL)
    fonts = pango_cairo_font_map_new ();
  context = pango_font_map_create_context (fonts);
  pango_cairo_update_context (cr, context);
  layout = pango_layout_new (context);
  g_object_unref (context);
  return layout;
}

static void
free_layout (PangoLayout *layout)
{
  PangoFontMap *fonts =
      g_object_ref (pango_context_get_font_map (pango_layout_get_context (layout)));

  g_object_unref (layout);
  if (is_on_main_loop () || !g_atomic_pointer_compare_and_exchange (&spare_fonts, NULL, fonts))
    g_object_unref (fonts);
}

void
cg_painter_init (CgPainter *self, cairo_t *cr, const CgTheme *theme,
                 const PangoFontDescription *font)
{
  cairo_font_options_t *options = cairo_font_options_create ();
  double left, top, right, bottom;
  PangoContext *context;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  *self = (CgPainter){ cr,
                       theme,
                       { left, top, right - left, bottom - top },
                       create_layout (cr),
                       pango_font_description_new () };
  pango_font_description_set_family (
      self->font, font != NULL ? pango_font_description_get_family (font) : "Cantarell,Sans");
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);

  /* Text keeps its proportions at any zoom. */
  context = pango_layout_get_context (self->layout);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
}

void
cg_painter_clear (CgPainter *self)
{
  g_clear_pointer (&self->layout, free_layout);
  g_clear_pointer (&self->font, pango_font_description_free);
}

void
cg_painter_set_colour (const CgPainter *self, CgColour colour, double alpha)
{
  cairo_set_source_rgba (self->cr, colour.red, colour.green, colour.blue, alpha);
}

void
cg_painter_add_box (const CgPainter *self, CgRect box, double radius)
{
  const CgRect inner = cg_rect_grow (box, -radius);

  if (radius <= 0 || inner.width < 0 || inner.height < 0)
    {
      cairo_rectangle (self->cr, box.x, box.y, box.width, box.height);
      return;
    }
  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, inner.x + inner.width, inner.y, radius, -G_PI_2, 0);
  cairo_arc (self->cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI_2);
  cairo_arc (self->cr, inner.x, inner.y + inner.height, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, inner.x, inner.y, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

void
cg_painter_fill_box (const CgPainter *self, CgRect box, double radius, CgColour colour)
{
  cg_painter_add_box (self, box, radius);
  cg_painter_set_colour (self, colour, 1);
  cairo_fill (self->cr);
}

void
cg_painter_stroke_box (const CgPainter *self, CgRect box, double radius, CgColour colour,
                       double width)
{
  cg_painter_add_box (self, box, radius);
  cg_painter_set_colour (self, colour, 1);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

void
cg_painter_fill_trend (const CgPainter *self, CgRect box, double radius, double trend)
{
  const double rise = trend > 0 ? box.height : -box.height;
  const int n_lines = (int) ((box.width + box.height) / HATCH_SPACING) + 1;

  cg_painter_fill_box (self, box, radius, cg_theme_tint_trend (self->theme, trend));
  if (fabs (trend) < 1 || box.width < HATCH_SPACING / 2)
    return;
  cairo_save (self->cr);
  cg_painter_add_box (self, box, radius);
  cairo_clip (self->cr);
  for (int i = 0; i < n_lines; i++)
    {
      cairo_move_to (self->cr, box.x + i * HATCH_SPACING - MAX (rise, 0), box.y + box.height);
      cairo_rel_line_to (self->cr, rise, -box.height);
    }
  cg_painter_set_colour (self, self->theme->background, 0.45);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

void
cg_painter_draw_text (const CgPainter *self, const char *text, CgRect box, CgTextStyle style,
                      CgColour colour)
{
  PangoRectangle extents;

  if (*text == '\0' || box.width <= 0 || !cg_rect_overlaps (box, self->clip))
    return;

  pango_font_description_set_absolute_size (self->font, get_font_size (style) * PANGO_SCALE);
  pango_font_description_set_weight (self->font, style & CG_TEXT_BOLD ? PANGO_WEIGHT_BOLD
                                                                      : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (self->layout, self->font);
  pango_layout_set_alignment (self->layout,
                              style & CG_TEXT_CENTRED ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
  pango_layout_set_single_paragraph_mode (self->layout, !(style & CG_TEXT_WRAPPED));
  pango_layout_set_width (self->layout, pango_units_from_double (box.width));
  pango_layout_set_height (self->layout,
                           style & CG_TEXT_WRAPPED ? pango_units_from_double (box.height) : -1);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_extents (self->layout, NULL, &extents);

  cg_painter_set_colour (self, colour, 1);
  cairo_move_to (self->cr, box.x,
                 box.y
                     + (style & CG_TEXT_WRAPPED
                            ? 0
                            : (box.height - pango_units_to_double (extents.height)) / 2));
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
}

void
cg_draw_note_mark (cairo_t *cr, const CgTheme *theme, CgPoint corner, CgNoteColour colour)
{
  const CgPainter shapes = { .cr = cr, .theme = theme };
  const CgRect sheet = { corner.x, corner.y, CG_NOTE_MARK_SIZE, CG_NOTE_MARK_SIZE };

  cg_painter_fill_box (&shapes, sheet, 2.5,
                       cg_theme_tint (theme, cg_hue_of_note (colour), CG_TONE_STRONG));
  for (int line = 0; line < 3; line++)
    cg_painter_fill_box (&shapes,
                         (CgRect){ corner.x + 3, corner.y + 3 + 2.5 * line, line < 2 ? 6 : 4, 1 },
                         0, theme->background);
}
