#include "render/cg-growth-plot.h"

#include "model/cg-names.h"
#include "present/cg-growth-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_CURVES 5
#define LEFT_MARGIN 72.0
#define TOP_MARGIN 10.0
#define BOTTOM_MARGIN 28.0
#define MAX_NAMES_WIDTH 240.0
#define LABEL_HEIGHT 18.0
#define LEAST_TICK_GAP 26.0
#define PICK_DISTANCE 8.0
/* A function that costs next to nothing would flatten the others, and is left out unless selected.
 */
#define LEAST_SHARE 0.001

typedef struct
{
  const CgGrowth *growth;
  CgRect area;                         /* inside the axes */
  double low, high;                    /* the powers of ten at its bottom and top */
  const CgCurve *curves[N_CURVES + 1]; /* by falling forecast */
  CgRect labels[N_CURVES + 1];
  guint n_curves;
} Layout;

static CgPoint
locate (const Layout *self, double value, double cost)
{
  const double first = self->growth->values.items[0];

  return (CgPoint){
    self->area.x
        + self->area.width * log (value / first)
              / log (cg_growth_get_horizon (self->growth) / first),
    self->area.y + self->area.height * (self->high - log10 (cost)) / (self->high - self->low)
  };
}

static void
include (Layout *self, double cost)
{
  if (cost <= 0)
    return;
  self->low = fmin (self->low, floor (log10 (cost) - 0.05));
  self->high = fmax (self->high, ceil (log10 (cost) + 0.05));
}

/* Names stand where their lines end. They are pushed down, and then up, until none overlap. */
static void
place_labels (Layout *self, CgRect box)
{
  const double x = self->area.x + self->area.width + 8;
  double edge = box.y;

  for (guint i = 0; i < self->n_curves; edge = self->labels[i++].y + LABEL_HEIGHT)
    self->labels[i] =
        (CgRect){ x,
                  fmax (locate (self, 1, fmax (self->curves[i]->forecast, pow (10, self->low))).y
                            - LABEL_HEIGHT / 2,
                        edge),
                  box.x + box.width - x, LABEL_HEIGHT };
  edge = self->area.y + self->area.height;
  for (guint i = self->n_curves; i-- > 0;)
    edge = self->labels[i].y = fmin (self->labels[i].y, edge - LABEL_HEIGHT);
}

static Layout
lay_out (const CgGrowthPlot *plot)
{
  const CgGrowth *growth = plot->growth;
  const CgRect box = plot->box;
  Layout self = { growth,
                  { box.x + LEFT_MARGIN, box.y + TOP_MARGIN,
                    fmax (box.width - LEFT_MARGIN - fmin (MAX_NAMES_WIDTH, box.width / 4), 1),
                    fmax (box.height - TOP_MARGIN - BOTTOM_MARGIN, 1) },
                  .low = INFINITY,
                  .high = -INFINITY };
  const CgCurve *next = growth->curves.items;

  while (self.n_curves < MIN (N_CURVES, growth->curves.length)
         && (self.n_curves == 0 || cg_growth_get_forecast_share (growth, next) >= LEAST_SHARE
             || cg_growth_get_share (growth, next) >= 10 * LEAST_SHARE))
    self.curves[self.n_curves++] = next++;
  if (plot->selected != NULL && plot->selected >= next)
    self.curves[self.n_curves++] = plot->selected;
  for (guint i = 0; i < self.n_curves; i++)
    {
      include (&self, self.curves[i]->forecast);
      for (gsize column = 0; column < growth->values.length; column++)
        include (&self, (double) self.curves[i]->costs[column]);
    }
  place_labels (&self, box);
  return self;
}

static void
draw_line (const CgPainter *painter, CgPoint from, CgPoint to)
{
  cairo_move_to (painter->cr, from.x, from.y);
  cairo_line_to (painter->cr, to.x, to.y);
  cairo_stroke (painter->cr);
}

static void
draw_cost_axis (const Layout *self, const CgPainter *painter)
{
  const int step = (int) ceil (LEAST_TICK_GAP * (self->high - self->low) / self->area.height);

  for (int power = (int) self->low; power <= (int) self->high; power += step)
    {
      const double cost = pow (10, power);
      const double y = round (locate (self, 1, cost).y) + 0.5;
      g_autofree char *text =
          cg_text_for_cost (cg_figures_get_event_type (self->growth->figures),
                            power >= 0 && power <= 18 ? (CgCost) cost : CG_COST_UNKNOWN);

      cg_painter_set_colour (painter, painter->theme->text, 0.1);
      draw_line (painter, (CgPoint){ self->area.x, y },
                 (CgPoint){ self->area.x + self->area.width, y });
      cg_painter_draw_text (painter, text,
                            (CgRect){ self->area.x - LEFT_MARGIN, y - LABEL_HEIGHT / 2,
                                      LEFT_MARGIN - 6, LABEL_HEIGHT },
                            CG_TEXT_SMALL | CG_TEXT_CENTRED, painter->theme->dim_text);
    }
}

/* From the right, so that the horizon and the largest value keep their labels. */
static void
draw_value_axis (const Layout *self, const CgPainter *painter)
{
  const gsize n_values = self->growth->values.length;
  const double bottom = self->area.y + self->area.height;
  const double last = locate (self, cg_vector_last (&self->growth->values), 1).x;
  const CgRect future = { last, self->area.y, self->area.x + self->area.width - last,
                          self->area.height };
  double edge = INFINITY;

  cg_painter_set_colour (painter, painter->theme->text, 0.04);
  cg_painter_add_box (painter, future, 0);
  cairo_fill (painter->cr);
  cg_painter_draw_text (painter, _ ("Forecast"),
                        (CgRect){ future.x, bottom - LABEL_HEIGHT - 2, future.width, LABEL_HEIGHT },
                        CG_TEXT_SMALL | CG_TEXT_CENTRED, painter->theme->dim_text);
  for (gsize i = n_values + 1; i-- > 0;)
    {
      const double value =
          i < n_values ? self->growth->values.items[i] : cg_growth_get_horizon (self->growth);
      const double x = round (locate (self, value, 1).x) + 0.5;
      g_autofree char *text = cg_text_for_value (value);
      const double width = cg_text_guess_width (text, CG_TEXT_SMALL) + 12;

      if (x + width / 2 > edge)
        continue;
      edge = x - width / 2;
      cg_painter_set_colour (painter, painter->theme->text, 0.1);
      draw_line (painter, (CgPoint){ x, self->area.y }, (CgPoint){ x, bottom + 4 });
      cg_painter_draw_text (painter, text, (CgRect){ edge, bottom + 5, width, LABEL_HEIGHT },
                            CG_TEXT_SMALL | CG_TEXT_CENTRED, painter->theme->dim_text);
    }
}

/* The corner of a curve at a column, or after the last at its forecast. FALSE if it has no cost. */
static gboolean
find_corner (const Layout *self, const CgCurve *curve, gsize column, CgPoint *corner)
{
  const gboolean is_measured = column < self->growth->values.length;
  const double cost = is_measured ? (double) curve->costs[column] : curve->forecast;

  if (cost > 0)
    *corner = locate (self,
                      is_measured ? self->growth->values.items[column]
                                  : cg_growth_get_horizon (self->growth),
                      cost);
  return cost > 0;
}

static void
draw_curve (const Layout *self, const CgPainter *painter, guint position, gboolean is_selected)
{
  static const double dash = 5;
  const CgCurve *curve = self->curves[position];
  const CgColour colour =
      cg_theme_tint (painter->theme, cg_growth_get_hue (self->growth, curve), CG_TONE_STRONG);
  g_autofree char *whole_name =
      cg_call_graph_dup_name (self->growth->figures->graph, curve->function);
  CgRect label = self->labels[position];
  g_autofree char *name = cg_text_brief_name (whole_name, (guint) fmax (label.width / 8, 8));
  CgPoint before = { NAN, NAN }, corner = { 0 };

  cairo_save (painter->cr);
  cg_painter_set_colour (painter, colour, 1);
  cairo_set_line_width (painter->cr, is_selected ? 3 : 1.5);
  for (gsize column = 0; column <= self->growth->values.length; column++)
    if (find_corner (self, curve, column, &corner))
      {
        cairo_set_dash (painter->cr, &dash, column == self->growth->values.length ? 1 : 0, 0);
        if (!isnan (before.x))
          draw_line (painter, before, corner);
        cairo_new_path (painter->cr);
        if (column < self->growth->values.length)
          cairo_arc (painter->cr, corner.x, corner.y, is_selected ? 4.5 : 3, 0, 2 * G_PI);
        cairo_fill (painter->cr);
        before = corner;
      }
  cairo_restore (painter->cr);
  cg_painter_fill_box (painter, (CgRect){ label.x, label.y + 4, 10, 10 }, 2, colour);
  label.x += 16;
  label.width -= 16;
  cg_painter_draw_text (painter, name, label, is_selected ? CG_TEXT_BOLD : CG_TEXT_BODY,
                        painter->theme->text);
}

void
cg_growth_plot_draw (const CgGrowthPlot *self, const CgPainter *painter)
{
  const Layout layout = lay_out (self);

  cairo_set_line_width (painter->cr, 1);
  draw_value_axis (&layout, painter);
  draw_cost_axis (&layout, painter);
  for (guint i = layout.n_curves; i-- > 0;)
    draw_curve (&layout, painter, i, layout.curves[i] == self->selected);
}

static double
measure_distance (CgPoint point, CgPoint a, CgPoint b)
{
  const CgPoint way = { b.x - a.x, b.y - a.y };
  const double along =
      ((point.x - a.x) * way.x + (point.y - a.y) * way.y) / fmax (way.x * way.x + way.y * way.y, 1);

  return hypot (a.x + CLAMP (along, 0, 1) * way.x - point.x,
                a.y + CLAMP (along, 0, 1) * way.y - point.y);
}

const CgCurve *
cg_growth_plot_pick (const CgGrowthPlot *self, CgPoint point)
{
  const Layout layout = lay_out (self);
  const CgCurve *nearest = NULL;
  double least = PICK_DISTANCE;

  for (guint i = 0; i < layout.n_curves; i++)
    {
      CgPoint before = { NAN, NAN }, corner = { 0 };

      if (cg_rect_contains (layout.labels[i], point))
        return layout.curves[i];
      for (gsize column = 0; column <= self->growth->values.length; column++)
        if (find_corner (&layout, layout.curves[i], column, &corner))
          {
            const double distance =
                measure_distance (point, isnan (before.x) ? corner : before, corner);

            nearest = distance < least ? layout.curves[i] : nearest;
            least = fmin (least, distance);
            before = corner;
          }
    }
  return nearest;
}

double
cg_growth_get_hue (const CgGrowth *growth, const CgCurve *curve)
{
  const gsize rank = (gsize) (curve - growth->curves.items);

  return rank < N_CURVES ? CG_HUE_MODULE ((double) rank) : CG_HUE_GREY;
}
