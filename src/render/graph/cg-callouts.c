#include "render/graph/cg-callouts.h"

#include "base/cg-text.h"

#include <math.h>

#define MAX_TEXT_WIDTH 190.0
#define MAX_LINES 6
#define MAX_CHARS 400
#define PADDING 7.0
#define CLEARANCE 8.0
#define RING_STEP 24.0
#define N_RINGS 14
#define N_DIRECTIONS 16
/* Covering one sampled point of an edge is as bad as being this much further away. */
#define EDGE_PENALTY 40.0

typedef CG_VECTOR (CgPoint) Points;

static CgRect
measure (const char *text)
{
  g_auto (GStrv) paragraphs = g_strsplit (text, "\n", -1);
  double widest = 0;
  double n_lines = 0;

  for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
    {
      const double width = cg_text_guess_width (*paragraph, CG_TEXT_SMALL);

      widest = MAX (widest, width);
      n_lines += MAX (ceil (width / MAX_TEXT_WIDTH), 1);
    }
  return (CgRect){ 0, 0, MIN (widest, MAX_TEXT_WIDTH) + 2 * PADDING + 3,
                   CLAMP (n_lines, 1, MAX_LINES) * cg_text_get_line_height (CG_TEXT_SMALL)
                       + 2 * PADDING };
}

static gboolean
is_free (const CgCallouts *self, const CgGraphScene *scene, CgRect box)
{
  const CgRect room = cg_rect_grow (box, CLEARANCE);

  for (gsize i = 0; i < scene->nodes.length; i++)
    if (cg_rect_overlaps (room, scene->nodes.items[i].box))
      return FALSE;
  for (gsize i = 0; i < scene->edges.length; i++)
    if (cg_rect_overlaps (box, scene->edges.items[i].label_box))
      return FALSE;
  for (gsize i = 0; i < scene->cycles.length; i++)
    if (cg_rect_overlaps (
            box, (CgRect){ scene->cycles.items[i].box.x, scene->cycles.items[i].box.y,
                           cg_text_guess_width (scene->cycles.items[i].label, CG_TEXT_SMALL),
                           CG_CYCLE_LABEL_HEIGHT }))
      return FALSE;
  for (gsize i = 0; i < self->list.length; i++)
    if (cg_rect_overlaps (room, self->list.items[i].box))
      return FALSE;
  return TRUE;
}

static CgRect
find_spot (const CgCallouts *self, const CgGraphScene *scene, const Points *edge_points, CgRect box,
           CgRect anchor)
{
  const CgPoint centre = cg_rect_get_centre (anchor);
  CgRect best = { self->bounds.x + self->bounds.width, anchor.y, box.width, box.height };
  double least = INFINITY;

  for (int ring = 1; ring <= N_RINGS && ring * RING_STEP < least; ring++)
    for (int direction = 0; direction < N_DIRECTIONS; direction++)
      {
        const double angle = 2 * G_PI * direction / N_DIRECTIONS;
        double badness = ring * RING_STEP;

        box.x = round (centre.x + cos (angle) * ((anchor.width + box.width) / 2 + ring * RING_STEP)
                       - box.width / 2);
        box.y =
            round (centre.y + sin (angle) * ((anchor.height + box.height) / 2 + ring * RING_STEP)
                   - box.height / 2);
        if (!is_free (self, scene, box))
          continue;
        for (gsize i = 0; i < edge_points->length; i++)
          badness += cg_rect_contains (box, edge_points->items[i]) ? EDGE_PENALTY : 0;
        if (badness < least)
          {
            least = badness;
            best = box;
          }
      }
  return best;
}

static void
add_callout (CgCallouts *self, const CgGraphScene *scene, const Points *edge_points,
             const GPtrArray *notes, CgRect anchor, CgGraphHit target)
{
  g_autofree char *text = notes != NULL ? cg_notes_dup_text (notes) : NULL;
  CgCallout callout = { .anchor = anchor, .target = target };

  if (notes == NULL)
    return;
  callout.text = cg_text_truncate (text, MAX_CHARS);
  callout.colour = cg_notes_get_colour (notes);
  callout.box = find_spot (self, scene, edge_points, measure (callout.text), anchor);
  cg_vector_push (&self->list, callout);
  self->bounds = cg_rect_unite (self->bounds, cg_rect_grow (callout.box, CLEARANCE));
}

CgCallouts *
cg_callouts_new (const CgGraphScene *scene, const CgNoteMap *notes)
{
  CgCallouts *self = g_new0 (CgCallouts, 1);
  Points edge_points = { 0 };

  self->bounds = scene->bounds;
  for (gsize i = 0; i < scene->edges.length; i++)
    for (gsize step = 0, n_steps = 2 * scene->edges.items[i].points.length; step <= n_steps; step++)
      cg_vector_push (&edge_points, cg_scene_edge_get_point (&scene->edges.items[i],
                                                             (double) step / (double) n_steps));

  for (gsize i = 0; i < scene->nodes.length; i++)
    {
      const CgId node = scene->nodes.items[i].source.function;

      add_callout (self, scene, &edge_points, cg_note_map_get_for_node (notes, node),
                   scene->nodes.items[i].box, (CgGraphHit){ node, CG_NONE });
    }
  for (gsize i = 0; i < scene->edges.length; i++)
    {
      const CgId call = scene->edges.items[i].source.call;
      const CgPoint middle = cg_scene_edge_get_point (&scene->edges.items[i], 0.5);

      add_callout (self, scene, &edge_points, cg_note_map_get_for_call (notes, call),
                   (CgRect){ middle.x - 1, middle.y - 1, 2, 2 }, (CgGraphHit){ CG_NONE, call });
    }
  for (gsize i = 0; i < scene->cycles.length; i++)
    {
      const CgSceneCycle *cycle = &scene->cycles.items[i];

      add_callout (self, scene, &edge_points, cg_note_map_get_for_node (notes, cycle->node),
                   (CgRect){ cycle->box.x, cycle->box.y, cycle->box.width, CG_CYCLE_LABEL_HEIGHT },
                   (CgGraphHit){ cycle->node, CG_NONE });
    }
  add_callout (self, scene, &edge_points, cg_note_map_get_for_profile (notes),
               (CgRect){ scene->bounds.x, scene->bounds.y + 3 * RING_STEP, 0, 0 }, CG_GRAPH_NO_HIT);
  cg_vector_clear (&edge_points);
  return self;
}

void
cg_callouts_free (CgCallouts *self)
{
  for (gsize i = 0; i < self->list.length; i++)
    g_free (self->list.items[i].text);
  cg_vector_clear (&self->list);
  g_free (self);
}

const CgCallout *
cg_callouts_pick (const CgCallouts *self, CgPoint point)
{
  for (gsize i = 0; i < self->list.length; i++)
    if (cg_rect_contains (self->list.items[i].box, point))
      return &self->list.items[i];
  return NULL;
}

static CgPoint
get_nearest_point (CgRect box, CgPoint point)
{
  return (CgPoint){ CLAMP (point.x, box.x, box.x + box.width),
                    CLAMP (point.y, box.y, box.y + box.height) };
}

static void
draw_leader (const CgCallout *callout, const CgPainter *painter, CgColour colour)
{
  /* From the middle of a side, as the corners have badges. */
  const CgPoint middle = cg_rect_get_centre (callout->anchor);
  const CgPoint end = get_nearest_point (callout->anchor, get_nearest_point (callout->box, middle));
  const CgPoint start = get_nearest_point (cg_rect_grow (callout->box, -3), end);

  cg_painter_set_colour (painter, colour, 1);
  cairo_set_line_width (painter->cr, 1.2);
  cairo_move_to (painter->cr, start.x, start.y);
  cairo_line_to (painter->cr, end.x, end.y);
  cairo_stroke (painter->cr);
  cairo_arc (painter->cr, end.x, end.y, 3, 0, 2 * G_PI);
  cairo_fill (painter->cr);
}

void
cg_callouts_draw (const CgCallouts *self, const CgPainter *painter)
{
  for (gsize i = 0; i < self->list.length; i++)
    {
      const CgCallout *callout = &self->list.items[i];
      const CgRect box = callout->box;
      const double hue = cg_hue_of_note (callout->colour);
      const CgColour strong = cg_theme_tint (painter->theme, hue, CG_TONE_STRONG);

      if (callout->anchor.width > 0)
        draw_leader (callout, painter, strong);
      cg_painter_fill_box (painter, box, 0, cg_theme_tint (painter->theme, hue, CG_TONE_SOFT));
      cg_painter_stroke_box (painter, box, 0, strong, 0.6);
      cg_painter_fill_box (painter, (CgRect){ box.x, box.y, 3, box.height }, 0, strong);
      cg_painter_draw_text (painter, callout->text,
                            (CgRect){ box.x + PADDING + 3, box.y + PADDING,
                                      box.width - 2 * PADDING - 3, box.height - PADDING },
                            CG_TEXT_SMALL | CG_TEXT_WRAPPED, painter->theme->text);
    }
}
