#include "render/cg-part-plot.h"

#include "model/cg-part-groups.h"

#include <math.h>

#define MIN_BAR_WIDTH 2.0
#define MIN_WIDTH_FOR_GAPS 4.0
#define FAINT_ALPHA 0.3

typedef struct
{
  CgId highest;
  double lowest_weight;
  gboolean is_selected;
} Bar;

static guint
count_bars (const CgPartPlot *self)
{
  return (guint) CLAMP (self->box.width / MIN_BAR_WIDTH, 1, self->costs->n_parts);
}

static Bar
summarise (const CgPartPlot *self, guint position)
{
  const CgCost *costs = self->costs->costs;
  const guint8 *selected = g_bytes_get_data (self->selection, NULL);
  const CgId first = (CgId) ((guint64) position * self->costs->n_parts / count_bars (self));
  const CgId end = (CgId) ((guint64) (position + 1) * self->costs->n_parts / count_bars (self));
  const CgId *order = cg_profile_get_part_groups (self->costs->profile)->order;
  Bar bar = { order[first], INFINITY, FALSE };

  for (CgId i = first; i < end; i++)
    {
      const CgId part = order[i];

      if (cg_cost_weight (costs[part]) > cg_cost_weight (costs[bar.highest]))
        bar.highest = part;
      bar.lowest_weight = MIN (bar.lowest_weight, cg_cost_weight (costs[part]));
      bar.is_selected |= selected[part];
    }
  return bar;
}

static double
get_top (const CgPartPlot *self, double weight)
{
  return self->box.y + self->box.height
         - (weight > 0 ? MAX (round (self->box.height * weight / self->costs->largest), 1) : 0);
}

static void
fill_column (const CgPartPlot *self, const CgPainter *painter, guint position, double top,
             CgColour colour, double alpha)
{
  const double width = self->box.width / count_bars (self);
  const double left = round (self->box.x + position * width);

  cg_painter_set_colour (painter, colour, alpha);
  cairo_rectangle (painter->cr, left, top,
                   round (self->box.x + (position + 1) * width) - left
                       - (width >= MIN_WIDTH_FOR_GAPS ? ceil (width / 8) : 0),
                   self->box.y + self->box.height - top);
  cairo_fill (painter->cr);
}

static void
draw_rule (const CgPartPlot *self, const CgPainter *painter, double weight, int n_dashes)
{
  static const double dash = 4;

  cairo_save (painter->cr);
  cg_painter_set_colour (painter, painter->theme->dim_text, 1);
  cairo_set_dash (painter->cr, &dash, n_dashes, 0);
  cairo_set_line_width (painter->cr, 1);
  cairo_move_to (painter->cr, self->box.x, get_top (self, weight) + 0.5);
  cairo_rel_line_to (painter->cr, self->box.width, 0);
  cairo_stroke (painter->cr);
  cairo_restore (painter->cr);
}

void
cg_part_plot_draw (const CgPartPlot *self, const CgPainter *painter, CgId marked)
{
  for (guint i = 0; i < count_bars (self); i++)
    {
      const Bar bar = summarise (self, i);
      const double alpha = bar.is_selected ? 1 : FAINT_ALPHA;

      if (bar.highest == marked)
        fill_column (self, painter, i, self->box.y, painter->theme->text, 0.1);
      fill_column (self, painter, i,
                   get_top (self, cg_cost_weight (self->costs->costs[bar.highest])),
                   cg_theme_tint (painter->theme, self->hue, CG_TONE_MEDIUM), alpha);
      fill_column (self, painter, i, get_top (self, bar.lowest_weight),
                   cg_theme_tint (painter->theme, self->hue, CG_TONE_STRONG), alpha);
    }
  draw_rule (self, painter, 0, 0);
  draw_rule (self, painter, cg_cost_weight (self->costs->mean), 1);
}

CgId
cg_part_plot_pick (const CgPartPlot *self, double x)
{
  const double position = (x - self->box.x) / self->box.width * count_bars (self);

  return summarise (self, (guint) CLAMP (position, 0, count_bars (self) - 1)).highest;
}
