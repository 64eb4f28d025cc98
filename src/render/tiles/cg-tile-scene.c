#include "render/tiles/cg-tile-scene.h"

#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-row-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_LABEL_WIDTH 30.0
#define SHADE 0.2
#define LABEL_PADDING 4.0
#define CHARACTER_WIDTH 6.0
/* Below this, the start of the last component says more than its two ends. */
#define MIN_NAME_CHARS 14

CgTileScene *
cg_tile_scene_ref (CgTileScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_scene (gpointer data)
{
  CgTileScene *self = data;

  cg_tree_unref (self->tree);
  cg_trail_clear (&self->trail);
  cg_vector_clear (&self->tiles);
}

void
cg_tile_scene_unref (CgTileScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}

const CgFigures *
cg_tile_scene_get_figures (const CgTileScene *self)
{
  return cg_tree_get_places (self->tree)->figures;
}

/* The first tile of a flame graph whose row starts at least @distance from the first row. */
static CgId
find_row (const CgTileScene *self, double distance)
{
  CgId low = 0;
  CgId high = (CgId) self->tiles.length;

  while (low < high)
    {
      const CgId middle = low + (high - low) / 2;

      if (fabs (self->tiles.items[middle].box.y - self->tiles.items[0].box.y) < distance)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
cg_tile_scene_find_range (const CgTileScene *self, CgRect area, CgId *start, CgId *end)
{
  const double near =
      self->frame.layout == CG_TILES_FLAME ? self->frame.height - area.y - area.height : area.y;

  *start = self->frame.layout != CG_TILES_MAP ? find_row (self, near - CG_TILE_ROW_HEIGHT) : 0;
  *end = self->frame.layout != CG_TILES_MAP ? find_row (self, near + area.height + 1)
                                            : (CgId) self->tiles.length;
}

CgId
cg_tile_scene_pick (const CgTileScene *self, CgPoint point)
{
  CgId start, end;

  cg_tile_scene_find_range (self, (CgRect){ point.x, point.y, 0, 0 }, &start, &end);
  while (end-- > start)
    if (cg_rect_contains (self->tiles.items[end].box, point))
      return end;
  return CG_NONE;
}

GBytes *
cg_tile_scene_dup_path (const CgTileScene *self, CgId tile)
{
  g_auto (CgIdVector) keys = { 0 };

  for (; tile != 0; tile = self->tiles.items[tile].parent)
    if (self->tiles.items[tile].id != CG_NONE)
      cg_vector_push (&keys, self->tiles.items[tile].key);
  return cg_trail_extend_path (&self->trail, &keys);
}

static char *
dup_name (const CgTileScene *self, const CgTile *tile)
{
  if (tile->id == CG_NONE)
    return g_strdup_printf (ngettext ("%'u smaller one", "%'u smaller ones", tile->key), tile->key);
  return cg_row_dup_name (&tile->row, cg_tile_scene_get_figures (self)->graph);
}

char *
cg_tile_scene_describe (const CgTileScene *self, CgId tile)
{
  const CgTile *described = &self->tiles.items[tile];
  g_autofree char *name = dup_name (self, described);
  GString *text;

  if (described->id != CG_NONE)
    return cg_row_describe (&described->row, cg_tree_get_places (self->tree));
  text = g_string_new (name);
  cg_figures_describe_cost (cg_figures_get_weights (cg_tile_scene_get_figures (self)), text,
                            _ ("Together:"), described->weight, FALSE);
  return g_string_free (text, FALSE);
}

const GPtrArray *
cg_tile_scene_get_notes (const CgTileScene *self, CgId tile, const CgNoteMap *notes)
{
  const CgTile *own = &self->tiles.items[tile];
  const CgId parent = own->parent != CG_NONE ? self->tiles.items[own->parent].row.node : CG_NONE;

  return cg_row_get_notes (&own->row, parent, self->tree, notes);
}

static gboolean
is_quiet (const CgTileScene *self, const CgTile *tile)
{
  return tile->hue == CG_HUE_RUNTIME && cg_tile_scene_get_figures (self)->comparison == NULL;
}

static CgPair
get_pair (const CgTileScene *self, const CgTile *tile)
{
  const gboolean inclusive =
      cg_tree_weighs_inclusive (self->tree) || tile->row.self == CG_COST_UNKNOWN;

  return cg_figures_judge_pair (cg_tile_scene_get_figures (self), tile->row.node, inclusive,
                                cg_row_get_pair (&tile->row, inclusive));
}

static char *
dup_figure (const CgTileScene *self, const CgTile *tile)
{
  const CgFigures *figures = cg_tile_scene_get_figures (self);

  if (figures->comparison != NULL)
    return tile->id != CG_NONE ? cg_text_for_change (figures, get_pair (self, tile))
                               : g_strdup ("");
  if (figures->weights != NULL && tile->id != CG_NONE)
    return cg_text_for_cost (cg_figures_get_event_type (figures), tile->row.inclusive);
  return cg_text_for_share (cg_figures_get_share (figures, tile->weight), FALSE);
}

static void
draw_label (const CgTileScene *self, const CgTile *tile, CgRect box, const CgPainter *painter,
            CgColour colour)
{
  g_autofree char *name = dup_name (self, tile);
  const glong n_fitting = (glong) (box.width / CHARACTER_WIDTH);
  g_autofree char *share = dup_figure (self, tile);
  g_autofree char *short_name = cg_text_brief_name (name, MAX (n_fitting, MIN_NAME_CHARS));
  g_autofree char *label = g_strconcat (
      short_name, g_utf8_strlen (short_name, -1) + 9 <= n_fitting ? "  " : NULL, share, NULL);

  cg_painter_draw_text (painter, label, box, CG_TEXT_SMALL, colour);
}

static CgColour
get_colour (const CgTileScene *self, const CgTile *tile, const CgTheme *theme)
{
  /* Pale as it is, a match in the runtime would not stand out. */
  const double hue = self->has_search && is_quiet (self, tile) ? CG_HUE_LIBRARY : tile->hue;
  const CgColour colour = cg_theme_tint (theme, hue, CG_TONE_MEDIUM);
  const CgColour ground = theme->background;

  if (!tile->is_shaded)
    return colour;
  return (CgColour){ colour.red + (ground.red - colour.red) * SHADE,
                     colour.green + (ground.green - colour.green) * SHADE,
                     colour.blue + (ground.blue - colour.blue) * SHADE };
}

static void
fill_tile (const CgTileScene *self, const CgTile *tile, CgRect box, const CgPainter *painter)
{
  if (self->has_search && !tile->matches)
    cg_painter_fill_box (painter, box, 0,
                         cg_theme_tint (painter->theme, CG_HUE_RUNTIME, CG_TONE_SOFT));
  else if (cg_tile_scene_get_figures (self)->comparison != NULL)
    cg_painter_fill_trend (painter, box, 0, cg_pair_get_trend (get_pair (self, tile)));
  else
    cg_painter_fill_box (painter, box, 0, get_colour (self, tile, painter->theme));
}

static void
draw_tile (const CgTileScene *self, CgId position, const CgPainter *painter, const CgNoteMap *notes)
{
  const CgTile *tile = &self->tiles.items[position];
  const double left = round (tile->box.x);
  const double top = round (tile->box.y);
  /* Whole pixels, less one that parts it from its neighbours */
  const CgRect box = { left, top, MAX (round (tile->box.x + tile->box.width) - left - 1, 1),
                       MAX (round (tile->box.y + tile->box.height) - top - 1, 1) };
  CgRect label = { left + LABEL_PADDING, top, box.width - 1.5 * LABEL_PADDING,
                   MIN (box.height, CG_TILE_ROW_HEIGHT - 1) };
  const GPtrArray *own_notes;

  if (self->frame.layout == CG_TILES_MAP)
    cg_painter_fill_box (painter, cg_rect_grow (box, 1), 0, painter->theme->background);
  fill_tile (self, tile, box, painter);
  if (box.width < CG_NOTE_MARK_SIZE + LABEL_PADDING || box.height < CG_NOTE_MARK_SIZE + 2)
    return;
  own_notes = cg_tile_scene_get_notes (self, position, notes);
  if (own_notes != NULL)
    {
      cg_draw_note_mark (
          painter->cr, painter->theme,
          (CgPoint){ label.x - 1, top + floor ((label.height - CG_NOTE_MARK_SIZE) / 2) },
          cg_notes_get_colour (own_notes));
      label.x += CG_NOTE_MARK_SIZE + 2;
      label.width -= CG_NOTE_MARK_SIZE + 2;
    }
  if (label.width >= MIN_LABEL_WIDTH)
    draw_label (self, tile, label, painter,
                (self->has_search ? !tile->matches : is_quiet (self, tile))
                    ? painter->theme->dim_text
                    : painter->theme->text);
}

void
cg_tile_scene_draw (const CgTileScene *self, const CgPainter *painter, const CgNoteMap *notes)
{
  CgId start, end;

  cg_tile_scene_find_range (self, painter->clip, &start, &end);
  for (CgId i = start; i < end; i++)
    draw_tile (self, i, painter, notes);
}
