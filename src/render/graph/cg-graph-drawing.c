#include "render/graph/cg-graph-drawing.h"

#include <math.h>

#define NODE_RADIUS 7.0
#define ARROW_LENGTH 10.0 /* what Graphviz leaves free at the end of an edge */

static double
get_edge_width (const CgSceneEdge *edge)
{
  return edge->leads_back ? 1.2 + 1.3 * edge->source.weight : 1 + 4.5 * edge->source.weight;
}

static void
stroke_curves (cairo_t *cr, const CgSceneEdge *edge, double width)
{
  const CgPoint *p = edge->points.items;

  cairo_move_to (cr, p[0].x, p[0].y);
  for (gsize i = 1; i < edge->points.length; i += 3)
    cairo_curve_to (cr, p[i].x, p[i].y, p[i + 1].x, p[i + 1].y, p[i + 2].x, p[i + 2].y);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static void
draw_arrow (cairo_t *cr, const CgSceneEdge *edge)
{
  const CgPoint end = cg_vector_last (&edge->points);
  const CgPoint before = cg_scene_edge_get_point (edge, 0.98);
  const double half_width = 3 + get_edge_width (edge) * 0.6;

  cairo_save (cr);
  cairo_translate (cr, end.x, end.y);
  cairo_rotate (cr, atan2 (end.y - before.y, end.x - before.x));
  cairo_move_to (cr, ARROW_LENGTH - 1, 0);
  cairo_line_to (cr, -1, half_width);
  cairo_line_to (cr, -1, -half_width);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
draw_edge (const CgSceneEdge *edge, const CgPainter *painter, gboolean is_lit)
{
  static const double dashes[] = { 5, 3 };
  const CgTheme *theme = painter->theme;
  const CgColour colour = is_lit             ? theme->accent
                          : edge->leads_back ? theme->back_edge
                                             : theme->edge;

  cg_painter_set_colour (painter, colour, 1);
  cairo_set_dash (painter->cr, dashes, edge->leads_back ? G_N_ELEMENTS (dashes) : 0, 0);
  stroke_curves (painter->cr, edge, get_edge_width (edge));
  cairo_set_dash (painter->cr, NULL, 0, 0);
  draw_arrow (painter->cr, edge);
  cg_painter_draw_text (painter, edge->label, edge->label_box, CG_TEXT_SMALL | CG_TEXT_CENTRED,
                        is_lit ? theme->accent : theme->dim_text);
}

static void
draw_cycle (const CgSceneCycle *cycle, const CgPainter *painter, gboolean is_lit)
{
  const CgTheme *theme = painter->theme;
  const CgRect box = cycle->box;

  cg_painter_add_box (painter, box, 12);
  cg_painter_set_colour (painter, theme->back_edge, 0.06);
  cairo_fill_preserve (painter->cr);
  cg_painter_set_colour (painter, is_lit ? theme->accent : theme->back_edge, is_lit ? 1 : 0.45);
  cairo_set_line_width (painter->cr, is_lit ? 2.5 : 1);
  cairo_stroke (painter->cr);
}

/* After the edges, on a patch of its own, as edges into a cycle often cross its top. */
static void
draw_cycle_label (const CgSceneCycle *cycle, const CgPainter *painter)
{
  const double width = cg_text_guess_width (cycle->label, CG_TEXT_SMALL) + 6;
  const CgRect box = { cycle->box.x + MIN (CG_CYCLE_PADDING, (cycle->box.width - width) / 2),
                       cycle->box.y - 2, width, CG_CYCLE_LABEL_HEIGHT + 2 };

  cg_painter_fill_box (painter, box, 6, cg_theme_tint (painter->theme, 60, CG_TONE_MEDIUM));
  cg_painter_draw_text (painter, cycle->label, box, CG_TEXT_SMALL | CG_TEXT_CENTRED,
                        painter->theme->text);
}

/* "+3" on the rim: that many callers or callees are not drawn. */
static void
draw_hidden_count (const CgSceneNode *node, const CgPainter *painter, CgDirection direction)
{
  g_autofree char *text = g_strdup_printf ("+%u", node->source.n_hidden[direction]);
  const double width = cg_text_guess_width (text, CG_TEXT_SMALL) + 4;
  const CgRect box = { node->box.x + node->box.width - width + 8,
                       node->box.y + (direction == CG_CALLERS ? -9 : node->box.height - 5), width,
                       14 };

  if (node->source.n_hidden[direction] == 0)
    return;
  cg_painter_fill_box (painter, box, 7, painter->theme->background);
  cg_painter_stroke_box (painter, box, 7, painter->theme->edge, 0.8);
  cg_painter_draw_text (painter, text, box, CG_TEXT_SMALL | CG_TEXT_CENTRED,
                        painter->theme->dim_text);
}

static void
draw_node (const CgGraphScene *scene, const CgSceneNode *node, const CgPainter *painter,
           gboolean is_selected, gboolean is_hovered)
{
  const CgTheme *theme = painter->theme;
  const CgId function = node->source.function;
  const CgRect box = node->box;
  const CgFigures *weights = cg_figures_get_weights (scene->figures);
  const gboolean is_compared = scene->figures->comparison != NULL;
  const double hue = is_compared ? CG_HUE_GREY : node->hue;
  const CgColour ink = hue == CG_HUE_RUNTIME ? theme->dim_text : theme->text;
  const double share =
      fabs (cg_figures_get_share (weights, cg_figures_get_cost (weights, function)));

  if (is_compared)
    cg_painter_fill_trend (painter, box, NODE_RADIUS, node->trend);
  else
    cg_painter_fill_box (painter, box, NODE_RADIUS, cg_theme_tint (theme, hue, CG_TONE_SOFT));
  if (share > 0 && !is_compared)
    {
      cairo_save (painter->cr);
      cairo_rectangle (painter->cr, box.x, box.y, box.width * MIN (share, 1), box.height);
      cairo_clip (painter->cr);
      cg_painter_fill_box (painter, box, NODE_RADIUS, cg_theme_tint (theme, hue, CG_TONE_MEDIUM));
      cairo_restore (painter->cr);
    }
  cg_painter_stroke_box (painter, box, NODE_RADIUS, cg_theme_tint (theme, hue, CG_TONE_STRONG),
                         is_hovered ? 2 : 1);
  if (is_selected)
    cg_painter_stroke_box (painter, cg_rect_grow (box, 3), NODE_RADIUS + 3, theme->accent, 2.5);

  cg_painter_draw_text (painter, node->name, (CgRect){ box.x + 3, box.y + 3, box.width - 6, 18 },
                        CG_TEXT_CENTRED | (function == scene->centre ? CG_TEXT_BOLD : 0), ink);
  cg_painter_draw_text (painter, node->figure, (CgRect){ box.x + 3, box.y + 20, box.width - 6, 15 },
                        CG_TEXT_SMALL | CG_TEXT_CENTRED, ink);
  draw_hidden_count (node, painter, CG_CALLERS);
  draw_hidden_count (node, painter, CG_CALLEES);
}

void
cg_graph_draw (const CgGraphScene *scene, const CgPainter *painter, CgGraphHit selected,
               CgGraphHit hovered)
{
  for (gsize i = 0; i < scene->cycles.length; i++)
    draw_cycle (&scene->cycles.items[i], painter,
                scene->cycles.items[i].node == selected.node
                    || scene->cycles.items[i].node == hovered.node);
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgSubgraphEdge *edge = &scene->edges.items[i].source;
      const gboolean touches_hovered =
          scene->nodes.items[edge->from].source.function == hovered.node
          || scene->nodes.items[edge->to].source.function == hovered.node;

      draw_edge (&scene->edges.items[i], painter,
                 edge->call == selected.call || edge->call == hovered.call || touches_hovered);
    }
  for (gsize i = 0; i < scene->cycles.length; i++)
    draw_cycle_label (&scene->cycles.items[i], painter);
  for (gsize i = 0; i < scene->nodes.length; i++)
    {
      const CgSceneNode *node = &scene->nodes.items[i];

      if (cg_rect_overlaps (cg_rect_grow (node->box, 12), painter->clip))
        draw_node (scene, node, painter, node->source.function == selected.node,
                   node->source.function == hovered.node);
    }
}

void
cg_graph_draw_overview (const CgGraphScene *scene, const CgPainter *painter)
{
  double pixel = 1;
  double unused = 0;

  cairo_device_to_user_distance (painter->cr, &pixel, &unused);
  cg_painter_set_colour (painter, painter->theme->edge, 0.7);
  for (gsize i = 0; i < scene->edges.length; i++)
    stroke_curves (painter->cr, &scene->edges.items[i], pixel * 0.7);
  for (gsize i = 0; i < scene->nodes.length; i++)
    cg_painter_fill_box (
        painter, scene->nodes.items[i].box, 0,
        scene->figures->comparison != NULL
            ? cg_theme_tint_trend (painter->theme, scene->nodes.items[i].trend)
            : cg_theme_tint (painter->theme, scene->nodes.items[i].hue, CG_TONE_STRONG));
}
