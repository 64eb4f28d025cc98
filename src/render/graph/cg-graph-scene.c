#include "render/graph/cg-graph-scene.h"

#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "render/cg-palette.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAME_CHARS 30
#define NODE_HEIGHT 38.0
#define NODE_PADDING 8.0
#define EDGE_PICK_DISTANCE 6.0

static CgSceneNode
make_node (const CgFigures *figures, const CgSubgraphNode *source)
{
  const CgId function = source->function;
  const CgCost cost = cg_figures_get_cost (figures, function);
  g_autofree char *name = cg_call_graph_dup_name (figures->graph, function);
  g_autofree char *share = cg_text_for_share (cg_figures_get_share (figures, cost),
                                              figures->node_flags[function] & CG_NODE_LOWER_BOUND);
  g_autofree char *amount = cg_text_for_cost (cg_figures_get_event_type (figures), cost);
  CgSceneNode node = { *source, .name = cg_text_brief_name (name, MAX_NAME_CHARS),
                       .figure = g_strconcat (share, *share != '\0' ? " · " : "", amount, NULL) };

  if (figures->comparison != NULL)
    {
      const CgPair pair =
          cg_figures_get_pair (figures, function, figures->inclusive[function] != CG_COST_UNKNOWN);
      const char *status = cg_figures_get_status (figures, function);
      g_autofree char *change = cg_text_for_change (figures, pair);
      g_autofree char *ratio = cg_text_for_ratio (pair);

      g_free (node.figure);
      node.figure = g_strconcat (change, status != NULL || *ratio != '\0' ? " · " : "",
                                 status != NULL ? _ (status) : ratio, NULL);
      node.trend = cg_pair_get_trend (pair);
    }
  node.box.width = MAX (cg_text_guess_width (node.name, CG_TEXT_BOLD),
                        cg_text_guess_width (node.figure, CG_TEXT_SMALL))
                   + 2 * NODE_PADDING;
  node.box.height = NODE_HEIGHT;
  return node;
}

static CgSceneEdge
make_edge (const CgFigures *figures, const CgSubgraphEdge *source)
{
  const CgCost count = figures->call_counts[source->call];
  g_autofree char *times = cg_text_for_count (count);
  CgSceneEdge edge = { .source = *source };

  /* A sampled profile has no counts, so its edges say what they cost. */
  edge.label = count != CG_COST_UNKNOWN
                   ? g_strdup_printf ("%s×", times)
                   : cg_text_for_share (
                       cg_figures_get_share (figures, figures->call_costs[source->call]), FALSE);
  if (figures->comparison != NULL)
    {
      g_free (edge.label);
      edge.label = cg_text_for_change (figures, cg_figures_get_call_pair (figures, source->call));
    }
  edge.label_box =
      (CgRect){ .width = cg_text_guess_width (edge.label, CG_TEXT_SMALL) + 10, .height = 14 };
  return edge;
}

static void
add_cycle (CgGraphScene *self, CgId cycle)
{
  g_autofree char *name = NULL;
  g_autofree char *share = NULL;

  for (gsize i = 0; i < self->cycles.length; i++)
    if (self->cycles.items[i].node == cycle)
      return;
  name = cg_call_graph_dup_name (self->figures->graph, cycle);
  share = cg_text_for_share (cg_figures_get_share (self->figures, self->figures->inclusive[cycle]),
                             FALSE);
  cg_vector_push (
      &self->cycles,
      ((CgSceneCycle){ .node = cycle,
                       .label = g_strconcat (name, *share != '\0' ? " · " : "", share, NULL) }));
}

CgGraphScene *
cg_graph_scene_new (const CgAnalysis *analysis, CgId centre, const CgGraphSettings *settings)
{
  CgFigures *figures = analysis->figures;
  CgGraphScene *self = g_atomic_rc_box_new0 (CgGraphScene);
  g_autoptr (CgSubgraph) subgraph =
      cg_subgraph_new (cg_figures_get_weights (figures), centre, settings);

  self->figures = cg_figures_ref (figures);
  self->centre = centre;
  self->is_full = subgraph->is_full;
  for (gsize i = 0; i < subgraph->nodes.length; i++)
    {
      const CgId cycle = figures->graph->cycle_of[subgraph->nodes.items[i].function];

      cg_vector_push (&self->nodes, make_node (figures, &subgraph->nodes.items[i]));
      cg_vector_last (&self->nodes).hue =
          cg_palette_get_hue (analysis, subgraph->nodes.items[i].function);
      if (cycle != CG_NONE)
        add_cycle (self, cycle);
    }
  for (gsize i = 0; i < subgraph->edges.length; i++)
    cg_vector_push (&self->edges, make_edge (figures, &subgraph->edges.items[i]));
  return self;
}

CgGraphScene *
cg_graph_scene_ref (CgGraphScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scene (gpointer data)
{
  CgGraphScene *self = data;

  for (gsize i = 0; i < self->nodes.length; i++)
    {
      g_free (self->nodes.items[i].name);
      g_free (self->nodes.items[i].figure);
    }
  for (gsize i = 0; i < self->edges.length; i++)
    {
      cg_vector_clear (&self->edges.items[i].points);
      g_free (self->edges.items[i].label);
    }
  for (gsize i = 0; i < self->cycles.length; i++)
    g_free (self->cycles.items[i].label);
  cg_vector_clear (&self->nodes);
  cg_vector_clear (&self->edges);
  cg_vector_clear (&self->cycles);
  cg_figures_unref (self->figures);
}

void
cg_graph_scene_unref (CgGraphScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}

CgPoint
cg_scene_edge_get_point (const CgSceneEdge *self, double t)
{
  const gsize n_curves = self->points.length / 3;
  const gsize curve = MIN ((gsize) (t * (double) n_curves), n_curves - 1);
  const CgPoint *p = self->points.items + 3 * curve;
  const double u = t * (double) n_curves - (double) curve;
  const double weights[] = { (1 - u) * (1 - u) * (1 - u), 3 * u * (1 - u) * (1 - u),
                             3 * u * u * (1 - u), u * u * u };
  CgPoint point = { 0, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (weights); i++)
    point = (CgPoint){ point.x + weights[i] * p[i].x, point.y + weights[i] * p[i].y };
  return point;
}

static double
get_distance_to_line (CgPoint point, CgPoint a, CgPoint b)
{
  const CgPoint along = { b.x - a.x, b.y - a.y };
  const double projected = ((point.x - a.x) * along.x + (point.y - a.y) * along.y)
                           / MAX (along.x * along.x + along.y * along.y, 1e-9);
  const double t = CLAMP (projected, 0, 1);

  return hypot (a.x + t * along.x - point.x, a.y + t * along.y - point.y);
}

static double
get_distance_to_edge (const CgSceneEdge *edge, CgPoint point)
{
  const gsize n_steps = 3 * edge->points.length;
  CgPoint previous = edge->points.items[0];
  double distance = cg_rect_contains (edge->label_box, point) ? 0 : INFINITY;

  for (gsize step = 1; step <= n_steps; step++)
    {
      const CgPoint next = cg_scene_edge_get_point (edge, (double) step / (double) n_steps);

      distance = fmin (distance, get_distance_to_line (point, previous, next));
      previous = next;
    }
  return distance;
}

CgGraphHit
cg_graph_scene_pick (const CgGraphScene *self, CgPoint point)
{
  CgGraphHit hit = CG_GRAPH_NO_HIT;
  double nearest = EDGE_PICK_DISTANCE;

  for (gsize i = 0; i < self->nodes.length; i++)
    if (cg_rect_contains (self->nodes.items[i].box, point))
      return (CgGraphHit){ self->nodes.items[i].source.function, CG_NONE };

  for (gsize i = 0; i < self->edges.length; i++)
    {
      const double distance = get_distance_to_edge (&self->edges.items[i], point);

      if (distance < nearest)
        {
          nearest = distance;
          hit.call = self->edges.items[i].source.call;
        }
    }

  /* A cycle is picked by its rim and its label, so that the space inside can be dragged. */
  for (gsize i = 0; hit.call == CG_NONE && i < self->cycles.length; i++)
    {
      const CgRect box = self->cycles.items[i].box;

      if (cg_rect_contains (box, point)
          && (point.y < box.y + CG_CYCLE_PADDING + CG_CYCLE_LABEL_HEIGHT
              || !cg_rect_contains (cg_rect_grow (box, -CG_CYCLE_PADDING), point)))
        hit.node = self->cycles.items[i].node;
    }
  return hit;
}

gboolean
cg_graph_scene_find_box (const CgGraphScene *self, CgId node, CgRect *box)
{
  const CgRect *found = NULL;

  for (gsize i = 0; i < self->nodes.length; i++)
    if (self->nodes.items[i].source.function == node)
      found = &self->nodes.items[i].box;
  for (gsize i = 0; i < self->cycles.length; i++)
    if (self->cycles.items[i].node == node)
      found = &self->cycles.items[i].box;
  if (found != NULL)
    *box = *found;
  return found != NULL;
}

static gboolean
are_joined (const CgGraphScene *self, CgId a, CgId b)
{
  for (gsize i = 0; i < self->edges.length; i++)
    {
      const CgId caller = self->nodes.items[self->edges.items[i].source.from].source.function;
      const CgId callee = self->nodes.items[self->edges.items[i].source.to].source.function;

      if ((caller == a && callee == b) || (caller == b && callee == a))
        return TRUE;
    }
  return FALSE;
}

CgId
cg_graph_scene_find_neighbour (const CgGraphScene *self, CgId node, CgPoint direction)
{
  CgId best = CG_NONE;
  double least = INFINITY;
  CgRect box;

  if (!cg_graph_scene_find_box (self, node, &box))
    return self->nodes.items[0].source.function;

  for (gsize i = 0; i < self->nodes.length; i++)
    {
      const CgId other = self->nodes.items[i].source.function;
      const double dx =
          cg_rect_get_centre (self->nodes.items[i].box).x - cg_rect_get_centre (box).x;
      const double dy =
          cg_rect_get_centre (self->nodes.items[i].box).y - cg_rect_get_centre (box).y;
      const double ahead = dx * direction.x + dy * direction.y;
      const double aside = fabs (dx * direction.y + dy * direction.x);
      /* Up and down follow a call where there is one. Left and right stay in the row. */
      const double effort = direction.y != 0
                                ? ahead + aside / 2 + (are_joined (self, node, other) ? 0 : 1e6)
                                : ahead + 100 * aside;

      if (ahead > 1 && effort < least)
        {
          least = effort;
          best = other;
        }
    }
  return best;
}
