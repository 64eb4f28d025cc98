#include "render/cg-legend.h"

#include "base/cg-text.h"
#include "render/cg-palette.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_TITLE_CHARS 40
#define ROW_HEIGHT 18.0
#define SWATCH_GAP 5.0
#define ENTRY_GAP 12.0

static const struct
{
  const char *title;
  double trend;
} steps[] = {
  { N_ ("Gone"), -1 },  { N_ ("Fell"), -0.5 }, { N_ ("Same"), 0 },
  { N_ ("Grew"), 0.5 }, { N_ ("New"), 1 },
};

static void
add_hue (double hue, const char *title, gpointer data)
{
  CgLegend *self = data;

  cg_vector_push (&self->entries,
                  ((CgLegendEntry){ cg_text_truncate (title, MAX_TITLE_CHARS), FALSE, hue }));
}

CgLegend *
cg_legend_new (const CgAnalysis *analysis)
{
  CgLegend *self = g_new0 (CgLegend, 1);

  if (analysis->figures->comparison != NULL)
    for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
      cg_vector_push (&self->entries,
                      ((CgLegendEntry){ g_strdup (_ (steps[i].title)), TRUE, steps[i].trend }));
  else if (analysis->state->colouring == CG_COLOUR_BY_OWNERSHIP)
    cg_palette_list_hues (analysis, add_hue, self);
  return self;
}

void
cg_legend_free (CgLegend *self)
{
  for (gsize i = 0; i < self->entries.length; i++)
    g_free (self->entries.items[i].title);
  cg_vector_clear (&self->entries);
  g_free (self);
}

void
cg_legend_draw_swatch (const CgLegendEntry *entry, const CgPainter *painter, CgRect box)
{
  if (entry->is_trend)
    cg_painter_fill_trend (painter, box, 3, entry->value);
  else
    cg_painter_fill_box (painter, box, 3,
                         cg_theme_tint (painter->theme, entry->value, CG_TONE_MEDIUM));
  /* The quiet ones are close to the background. */
  cg_painter_add_box (painter, cg_rect_grow (box, -0.5), 2.5);
  cg_painter_set_colour (painter, painter->theme->text, 0.25);
  cairo_set_line_width (painter->cr, 1);
  cairo_stroke (painter->cr);
}

double
cg_legend_paint (const CgLegend *self, const CgPainter *painter, CgPoint corner, double width)
{
  CgRect text = { corner.x, corner.y, 0, ROW_HEIGHT };

  for (gsize i = 0; i < self->entries.length; i++, text.x += text.width + ENTRY_GAP)
    {
      const CgLegendEntry *entry = &self->entries.items[i];

      text.width = ceil (cg_text_guess_width (entry->title, CG_TEXT_SMALL)) + 2;
      if (i > 0 && text.x + CG_LEGEND_SWATCH + SWATCH_GAP + text.width > corner.x + width)
        text = (CgRect){ corner.x, text.y + text.height, text.width, text.height };
      if (painter != NULL)
        cg_legend_draw_swatch (entry, painter,
                               (CgRect){ text.x, text.y + (text.height - CG_LEGEND_SWATCH) / 2,
                                         CG_LEGEND_SWATCH, CG_LEGEND_SWATCH });
      text.x += CG_LEGEND_SWATCH + SWATCH_GAP;
      if (painter != NULL)
        cg_painter_draw_text (painter, entry->title, text, CG_TEXT_SMALL, painter->theme->dim_text);
    }
  return self->entries.length > 0 ? text.y + text.height - corner.y : 0;
}
