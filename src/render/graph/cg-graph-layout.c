/* Graphviz gets numbers and sizes only. No name reaches it, so none can be taken for syntax. */
#include "render/graph/cg-graph-layout.h"

#include "base/cg-error.h"
#include "render/graph/cg-dot.h"

#include <glib/gi18n.h>
#include <math.h>

#define POINTS_PER_INCH 72.0
#define DOT_TIMEOUT_MS 6000
#define MARGIN 14.0

/* An empty table keeps a label's room free without any font being loaded. */
#define BLANK_LABEL                                                                                \
  "label=<<TABLE BORDER=\"0\" WIDTH=\"%d\" HEIGHT=\"%d\"><TR><TD></TD></TR></TABLE>>"

static void
append_nodes (GString *source, const CgGraphScene *scene, CgId cycle)
{
  for (gsize i = 0; i < scene->nodes.length; i++)
    if (scene->figures->graph->cycle_of[scene->nodes.items[i].source.function] == cycle)
      g_string_append_printf (source, "%zu;", i);
}

static char *
write_source (const CgGraphScene *scene)
{
  GString *source =
      g_string_new ("digraph{graph[nodesep=.22,ranksep=.3,nslimit=4,nslimit1=4,mclimit=.5,newrank="
                    "true];node[shape=box,fixedsize=true,label=\"\"];\n");

  for (gsize i = 0; i < scene->nodes.length; i++)
    {
      char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];

      g_ascii_formatd (width, sizeof width, "%.3f",
                       scene->nodes.items[i].box.width / POINTS_PER_INCH);
      g_ascii_formatd (height, sizeof height, "%.3f",
                       scene->nodes.items[i].box.height / POINTS_PER_INCH);
      g_string_append_printf (source, "%zu[width=%s,height=%s];\n", i, width, height);
    }
  for (gsize i = 0; i < scene->cycles.length; i++)
    {
      g_string_append_printf (
          source, "subgraph cluster%zu{margin=%d;" BLANK_LABEL ";", i, (int) CG_CYCLE_PADDING + 4,
          (int) cg_text_guess_width (scene->cycles.items[i].label, CG_TEXT_SMALL),
          (int) CG_CYCLE_LABEL_HEIGHT - 8);
      append_nodes (source, scene, scene->cycles.items[i].node);
      g_string_append (source, "}\n");
    }
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgSceneEdge *edge = &scene->edges.items[i];

      g_string_append_printf (source, "%u->%u[weight=%d," BLANK_LABEL "];\n", edge->source.from,
                              edge->source.to, 1 + (int) (edge->source.weight * 30),
                              (int) edge->label_box.width, (int) edge->label_box.height);
    }
  return g_string_free (g_string_append (source, "}\n"), FALSE);
}

/* Graphviz measures in inches, upwards. */
static CgPoint
read_point (char *const *words)
{
  return (CgPoint){ g_ascii_strtod (words[0], NULL) * POINTS_PER_INCH,
                    -g_ascii_strtod (words[1], NULL) * POINTS_PER_INCH };
}

static void
centre_box (CgRect *box, CgPoint centre)
{
  box->x = round (centre.x - box->width / 2);
  box->y = round (centre.y - box->height / 2);
}

static guint64
read_number (const char *word)
{
  return g_ascii_strtoull (word, NULL, 10);
}

/* edge TAIL HEAD N X1 Y1 … XN YN LABEL… X Y STYLE COLOUR */
static void
read_edge (CgGraphScene *scene, char *const *words, guint n_words)
{
  const guint64 n_points = read_number (words[3]);

  if (n_points < 4 || n_points % 3 != 1 || n_points > n_words || n_words < 2 * n_points + 9)
    return;
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      CgSceneEdge *edge = &scene->edges.items[i];

      if (edge->source.from != read_number (words[1]) || edge->source.to != read_number (words[2])
          || edge->points.length > 0)
        continue;
      for (guint64 point = 0; point < n_points; point++)
        cg_vector_push (&edge->points, read_point (words + 4 + 2 * point));
      centre_box (&edge->label_box, read_point (words + n_words - 4));
    }
}

/* Returns whether every node has its place. */
static gboolean
read_layout (CgGraphScene *scene, const char *output)
{
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  gsize n_placed = 0;

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", -1);
      const guint n_words = g_strv_length (words);

      if (n_words > 3 && g_str_equal (words[0], "edge"))
        read_edge (scene, words, n_words);
      else if (n_words > 3 && g_str_equal (words[0], "node")
               && read_number (words[1]) < scene->nodes.length)
        {
          centre_box (&scene->nodes.items[read_number (words[1])].box, read_point (words + 2));
          n_placed++;
        }
    }
  return n_placed == scene->nodes.length;
}

/* Graphviz now and then gives up on routing an edge. A straight line is better than a lost call. */
static void
finish_edge (const CgGraphScene *scene, CgSceneEdge *edge)
{
  const CgRect from = scene->nodes.items[edge->source.from].box;
  const CgRect to = scene->nodes.items[edge->source.to].box;
  const CgPoint start = { cg_rect_get_centre (from).x,
                          to.y > from.y ? from.y + from.height : from.y };
  const CgPoint end = { cg_rect_get_centre (to).x,
                        to.y > from.y ? to.y - 10 : to.y + to.height + 10 };

  edge->leads_back = to.y <= from.y;
  if (edge->points.length > 0)
    return;
  for (int i = 0; i < 4; i++)
    cg_vector_push (&edge->points, ((CgPoint){ start.x + (end.x - start.x) * i / 3,
                                               start.y + (end.y - start.y) * i / 3 }));
  centre_box (&edge->label_box, cg_scene_edge_get_point (edge, 0.5));
}

/* The plain output has no boxes for clusters, but their room is kept free. */
static void
box_cycle (const CgGraphScene *scene, CgSceneCycle *cycle)
{
  const CgId *cycle_of = scene->figures->graph->cycle_of;
  CgRect box = { 0 };

  for (gsize i = 0; i < scene->nodes.length; i++)
    if (cycle_of[scene->nodes.items[i].source.function] == cycle->node)
      box = box.width > 0 ? cg_rect_unite (box, scene->nodes.items[i].box)
                          : scene->nodes.items[i].box;
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgSceneEdge *edge = &scene->edges.items[i];

      if (cycle_of[scene->nodes.items[edge->source.from].source.function] == cycle->node
          && cycle_of[scene->nodes.items[edge->source.to].source.function] == cycle->node)
        box = cg_rect_unite (box, cg_rect_grow (edge->label_box, -2));
    }
  cycle->box = cg_rect_grow (box, CG_CYCLE_PADDING);
  cycle->box.y -= CG_CYCLE_LABEL_HEIGHT;
  cycle->box.height += CG_CYCLE_LABEL_HEIGHT;
}

static CgRect
find_bounds (const CgGraphScene *scene)
{
  CgRect bounds = scene->nodes.items[0].box;

  for (gsize i = 0; i < scene->nodes.length; i++)
    bounds = cg_rect_unite (bounds, scene->nodes.items[i].box);
  for (gsize i = 0; i < scene->cycles.length; i++)
    bounds = cg_rect_unite (bounds, scene->cycles.items[i].box);
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgSceneEdge *edge = &scene->edges.items[i];

      bounds = cg_rect_unite (bounds, edge->label_box);
      for (gsize point = 0; point < edge->points.length; point++)
        bounds = cg_rect_unite (
            bounds, (CgRect){ edge->points.items[point].x, edge->points.items[point].y, 0, 0 });
    }
  return cg_rect_grow (bounds, MARGIN);
}

CgGraphScene *
cg_graph_lay_out (const CgAnalysis *analysis, CgId centre, const CgGraphSettings *settings,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (CgGraphScene) scene = cg_graph_scene_new (analysis, centre, settings);
  g_autofree char *source = write_source (scene);
  g_autofree char *output = cg_dot_run (source, DOT_TIMEOUT_MS, cancellable, error);

  if (output == NULL)
    return NULL;
  if (!read_layout (scene, output))
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_LAYOUT,
          _ ("Graphviz failed to lay this graph out. Another threshold or depth may work."));
      return NULL;
    }

  for (gsize i = 0; i < scene->edges.length; i++)
    finish_edge (scene, &scene->edges.items[i]);
  for (gsize i = 0; i < scene->cycles.length; i++)
    box_cycle (scene, &scene->cycles.items[i]);
  scene->bounds = find_bounds (scene);
  return g_steal_pointer (&scene);
}
