/* Draws a strip's scene, and says what is at a point of it. */
#include "render/time/cg-strip-scene.h"

#include "model/cg-names.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"
#include "render/time/cg-moment-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#define WAIT_HUE 75.0
#define STRETCH_HUE 35.0
#define WAIT_HEIGHT 3.0
#define MAX_NAME_CHARS 28
/* Below this part of a row, a sum is what rounding left over. */
#define NOTHING 1e-5

static double
get_height (const CgActivity *column, gsize field, float full, double height)
{
  const double part = G_STRUCT_MEMBER (float, column, field) / full;

  return part > NOTHING ? CLAMP (round (part * height), 1, height) : 0;
}

/* @field is the offset of a figure in CgActivity. Neighbours of one height make one bar. */
static void
draw_bars (const CgStripRow *row, gsize field, float full, const CgPainter *painter, CgRect box,
           CgColour colour)
{
  for (guint x = 0, end; x < (guint) box.width; x = end)
    {
      const double height = get_height (&row->columns[x], field, full, box.height);

      for (end = x + 1; end < (guint) box.width
                        && get_height (&row->columns[end], field, full, box.height) == height;)
        end++;
      if (height > 0)
        cairo_rectangle (painter->cr, box.x + x, box.y + box.height - height, end - x, height);
    }
  cg_painter_set_colour (painter, colour, 1);
  cairo_fill (painter->cr);
}

static CgColour
mix (CgColour a, CgColour b, double part)
{
  return (CgColour){ a.red + (b.red - a.red) * part, a.green + (b.green - a.green) * part,
                     a.blue + (b.blue - a.blue) * part };
}

static void
draw_activity (const CgStripRow *row, const CgPainter *painter, CgRect box, double strength)
{
  const CgTheme *theme = painter->theme;
  const CgRect floor = { box.x, box.y + box.height - WAIT_HEIGHT, box.width, WAIT_HEIGHT };

  draw_bars (row, offsetof (CgActivity, waiting), 1, painter, floor,
             mix (theme->background, cg_theme_tint (theme, WAIT_HUE, CG_TONE_MEDIUM), strength));
  draw_bars (row, offsetof (CgActivity, selected_waiting), 1, painter, floor,
             mix (theme->background, cg_theme_tint (theme, WAIT_HUE, CG_TONE_STRONG), strength));
  draw_bars (row, offsetof (CgActivity, busy), row->full, painter, box,
             mix (theme->background, theme->edge, 0.55 * strength));
  draw_bars (row, offsetof (CgActivity, selected), row->full, painter, box,
             mix (theme->background, theme->accent, 0.85 * strength));
}

static gboolean
is_counted (const CgStripScene *self, CgId row)
{
  const CgLane *lanes = self->lanes->lanes.items;

  if (self->rows.items[row].lane != CG_NONE)
    return cg_figures_has_part (self->figures, lanes[self->rows.items[row].lane].part);
  for (CgId lane = 0; lane < self->lanes->lanes.length; lane++)
    if (self->row_of_lane[lane] == row && cg_figures_has_part (self->figures, lanes[lane].part))
      return TRUE;
  return self->rows.items[row].counter != NULL;
}

static void
draw_row (const CgStripScene *self, CgId position, const CgPainter *painter, double top)
{
  const CgStripRow *row = &self->rows.items[position];
  const CgTheme *theme = painter->theme;
  const CgRect box = { self->axis.left, top + 2, self->axis.width, self->row_height - 3 };
  const gboolean counts = is_counted (self, position);

  cairo_rectangle (painter->cr, box.x, box.y, box.width, box.height);
  cg_painter_set_colour (painter, theme->edge, 0.08);
  cairo_fill (painter->cr);
  if (position > 0 && (row->process != NULL || (row->lane == CG_NONE) != (row[-1].lane == CG_NONE)))
    cg_painter_fill_box (painter, (CgRect){ 0, top, box.x + box.width, 1 }, 0,
                         mix (theme->background, theme->edge, 0.3));
  if (row->process != NULL)
    cg_painter_draw_text (painter, row->process,
                          (CgRect){ 12, top, self->names_left - 16, self->row_height },
                          CG_TEXT_SMALL | CG_TEXT_BOLD, theme->dim_text);
  cg_painter_draw_text (
      painter, row->name,
      (CgRect){ self->names_left, top, box.x - self->names_left - 4, self->row_height },
      CG_TEXT_SMALL,
      counts ? theme->text : mix (theme->background, theme->text, theme->faint_alpha - 0.1));
  if (row->counter != NULL)
    cg_moments_draw (row->counter, self->lanes->start, &self->axis, painter, box.y, box.height);
  else
    draw_activity (row, painter, box, counts ? 1 : 0.35);
}

static char *
dup_stretch_name (const CgStripScene *self)
{
  g_autofree char *name = cg_call_graph_dup_name (self->figures->graph, self->stretch.node);

  return cg_text_brief_name (name, MAX_NAME_CHARS);
}

CgRect
cg_strip_scene_locate_stretch (const CgStripScene *self)
{
  g_autofree char *name = self->stretch.node != CG_NONE ? dup_stretch_name (self) : NULL;
  double left, right, width;

  if (name == NULL)
    return (CgRect){ 0 };
  left = cg_axis_get_x (&self->axis, self->stretch.range.from);
  right = cg_axis_get_x (&self->axis, self->stretch.range.to);
  width = round (MAX (right - left, cg_text_guess_width (name, CG_TEXT_SMALL) + 12));
  return (
      CgRect){ round (MIN ((left + right - width) / 2, self->axis.left + self->axis.width - width)),
               1, width, CG_RULER_HEIGHT - 4 };
}

static void
draw_stretch (const CgStripScene *self, const CgPainter *painter, double bottom)
{
  const CgRect label = cg_strip_scene_locate_stretch (self);
  const double left = round (cg_axis_get_x (&self->axis, self->stretch.range.from));
  const double right = round (cg_axis_get_x (&self->axis, self->stretch.range.to));
  g_autofree char *name = dup_stretch_name (self);

  cairo_rectangle (painter->cr, left, label.y + label.height, MAX (right - left, 1), bottom);
  cg_painter_set_colour (painter, cg_theme_tint (painter->theme, STRETCH_HUE, CG_TONE_STRONG),
                         0.22);
  cairo_fill (painter->cr);
  cg_painter_fill_box (painter, label, 4,
                       cg_theme_tint (painter->theme, STRETCH_HUE, CG_TONE_MEDIUM));
  cg_painter_draw_text (painter, name, label, CG_TEXT_SMALL | CG_TEXT_CENTRED,
                        painter->theme->text);
}

void
cg_strip_scene_draw (const CgStripScene *self, const CgPainter *painter, double scroll,
                     double height)
{
  cg_axis_draw_ruler (&self->axis, painter, height);
  cairo_save (painter->cr);
  cairo_rectangle (painter->cr, 0, CG_RULER_HEIGHT, self->axis.left + self->axis.width,
                   height - CG_RULER_HEIGHT);
  cairo_clip (painter->cr);
  for (CgId row = (CgId) (scroll / self->row_height);
       row < self->rows.length && row * self->row_height < scroll + height; row++)
    draw_row (self, row, painter, CG_RULER_HEIGHT + row * self->row_height - scroll);
  cairo_restore (painter->cr);
  if (self->stretch.node != CG_NONE)
    draw_stretch (self, painter, height);
}

CgId
cg_strip_scene_pick_row (const CgStripScene *self, double scroll, double y)
{
  const double row = (y - CG_RULER_HEIGHT + scroll) / self->row_height;

  return y >= CG_RULER_HEIGHT && row < (double) self->rows.length ? (CgId) row : CG_NONE;
}

static void
append_share (GString *text, const char *label, double share)
{
  g_autofree char *figure = cg_text_for_rough_share (MIN (share, 1));

  if (share > NOTHING)
    g_string_append_printf (text, "\n%s %s", label, figure);
}

static char *
describe_name (const CgStripScene *self, const CgStripRow *row, double x)
{
  const CgLane *lane = row->lane != CG_NONE ? &self->lanes->lanes.items[row->lane] : NULL;

  if (lane == NULL)
    return g_strjoin (
        "\n", row->name,
        self->can_expand ? _ ("Click to give each a row") : _ ("Click to select them"), NULL);
  if (x < self->names_left && self->lanes->has_groups)
    return g_strjoin ("\n", cg_lanes_get_process (self->lanes, lane),
                      _ ("Click to select this process"), NULL);
  return g_strjoin ("\n", row->name,
                    _ ("Click to select this thread, or with Ctrl to add or remove it"), NULL);
}

char *
cg_strip_scene_describe (const CgStripScene *self, CgId position, double x)
{
  const CgStripRow *row = &self->rows.items[position];
  const CgActivity *column;
  g_autofree char *time = NULL;
  GString *text;

  if (row->counter != NULL)
    return cg_moments_describe (row->counter, self->lanes->start, &self->axis, x);
  if (x < self->axis.left)
    return describe_name (self, row, x);
  column = &row->columns[(guint) MIN (x - self->axis.left, self->axis.width - 1)];
  time = cg_text_for_time (cg_axis_get_time (&self->axis, x),
                           (CgTime) ((double) self->axis.shown.to / self->axis.width));
  text = g_string_new (NULL);
  /* Translators: a thread's name, and a time such as "2.104 s" */
  g_string_printf (text, _ ("%s at %s"), row->name, time);
  append_share (text, row->is_time ? _ ("Busy:") : _ ("Of the busiest moment:"),
                column->busy / (row->is_time ? 1 : row->full));
  if (column->busy / row->full > NOTHING)
    append_share (text, _ ("Of that, in the selected function:"), column->selected / column->busy);
  if (row->lane != CG_NONE)
    append_share (text, _ ("Waiting:"), column->waiting);
  return g_string_free (text, FALSE);
}

char *
cg_strip_scene_describe_stretch (const CgStripScene *self)
{
  g_autofree char *name = dup_stretch_name (self);
  g_autofree char *range = cg_text_for_range (self->stretch.range, self->lanes->profile);
  g_autofree char *inside = cg_text_for_rough_share (self->stretch.share_inside);
  g_autofree char *outside = cg_text_for_rough_share (MAX (self->stretch.share_outside, 0));

  /* Translators: a function, a share, "2.10 s to 2.57 s" and another share */
  return g_strdup_printf (
      _ ("%s takes %s from %s, and %s of the rest of the run.\nClick to select this range"), name,
      inside, range, outside);
}
