/* Decides where the tiles of a scene go. */
#include "analysis/ownership/cg-ownership.h"
#include "analysis/ranking/cg-search.h"
#include "render/cg-palette.h"
#include "render/tiles/cg-tile-scene.h"

#include <math.h>

#define MIN_FLAME_WIDTH 2.0
#define MIN_MAP_AREA 64.0
#define MAP_BORDER 3.0
#define MIN_MAP_PARENT_WIDTH 56.0
#define MIN_MAP_INNER_HEIGHT 16.0
#define MAX_PLUMBING_SELF 0.01
#define MAX_TILES 400000

typedef struct
{
  const CgAnalysis *analysis;
  const CgOwnership *ownership;
  CgTileScene *scene;
  CgSearch *search;
  CG_VECTOR (double) sizes; /* of the newest children, in pixels or square pixels */
} Layout;

static void
add_tile (Layout *self, CgId id, CgId parent)
{
  CgTileScene *scene = self->scene;
  const CgRow row = cg_tree_get_node (scene->tree, id).row;
  CgTile tile = {
    .row = row,
    .weight = cg_tree_get_weight (scene->tree, id),
    .id = id,
    .key = cg_tree_get_key (scene->tree, id),
    .parent = parent,
    .children = CG_NONE,
    .hue = (float) cg_palette_get_hue (self->analysis, row.node),
    .matches =
        scene->has_search && row.node != CG_NONE && cg_search_matches (self->search, row.node),
  };

  if (parent != CG_NONE && scene->frame.layout == CG_TILES_MAP)
    tile.is_shaded =
        tile.hue == scene->tiles.items[parent].hue && !scene->tiles.items[parent].is_shaded;
  cg_vector_push (&scene->tiles, tile);
}

/* Shares @room out among the children of a tile. Those that get less than @least become one tile.
 */
static void
add_children (Layout *self, CgId parent, double room, double least)
{
  CgTileScene *scene = self->scene;
  const double own = cg_cost_weight (scene->tiles.items[parent].weight);
  CgId n_children;
  const CgId first = cg_tree_get_children (scene->tree, scene->tiles.items[parent].id, &n_children);
  const CgId first_tile = (CgId) scene->tiles.length;
  CgTile rest = { .row.node = CG_NONE,
                  .id = CG_NONE,
                  .parent = parent,
                  .children = CG_NONE,
                  .hue = (float) CG_HUE_RUNTIME };
  double rest_size = 0;
  double sum = 0;

  /* With negative costs, the children may weigh more than their parent. */
  for (CgId i = 0; i < n_children; i++)
    sum += cg_cost_weight (cg_tree_get_weight (scene->tree, first + i));
  self->sizes.length = 0;
  for (CgId i = 0; sum > 0 && i < n_children; i++)
    {
      const CgCost weight = cg_tree_get_weight (scene->tree, first + i);
      const double size = room * cg_cost_weight (weight) / MAX (sum, own);

      if (size >= least)
        {
          add_tile (self, first + i, parent);
          cg_vector_push (&self->sizes, size);
        }
      else if (size > 0)
        {
          rest.weight = cg_cost_add (rest.weight, weight);
          rest.key++;
          rest_size += size;
        }
    }
  if (rest_size >= least)
    {
      cg_vector_push (&scene->tiles, rest);
      cg_vector_push (&self->sizes, rest_size);
    }
  if (self->sizes.length > 0)
    scene->tiles.items[parent].children = first_tile;
}

static void
stack_children (Layout *self, CgId parent)
{
  CgTileScene *scene = self->scene;
  CgRect box = scene->tiles.items[parent].box;

  box.y += CG_TILE_ROW_HEIGHT;
  if (box.y + box.height > scene->frame.height)
    {
      scene->is_cut |= cg_tree_get_node (scene->tree, scene->tiles.items[parent].id).has_children;
      return;
    }
  add_children (self, parent, box.width, MIN_FLAME_WIDTH);
  for (gsize i = 0; i < self->sizes.length; i++, box.x += box.width)
    {
      box.width = self->sizes.items[i];
      scene->tiles.items[scene->tiles.items[parent].children + i].box = box;
    }
}

/* How many of @sizes make the strip along @side whose tiles are closest to squares. */
static gsize
choose_strip (const double *sizes, gsize n_sizes, double side, double *area)
{
  double best = INFINITY, largest = 0, smallest = INFINITY;
  gsize n = 0;

  for (*area = 0; n < n_sizes; *area += sizes[n++])
    {
      const double thickness = (*area + sizes[n]) / side;
      double worst;

      largest = MAX (largest, sizes[n]);
      smallest = MIN (smallest, sizes[n]);
      worst = MAX (largest / (thickness * thickness), thickness * thickness / smallest);
      if (n > 0 && worst > best)
        break;
      best = worst;
    }
  return n;
}

/* The squarified layout of Bruls, Huizing and van Wijk. What stays empty is the parent's own cost.
 */
static void
squarify (const double *sizes, gsize n_sizes, CgRect room, CgTile *tiles)
{
  for (gsize done = 0; done < n_sizes;)
    {
      const gboolean is_column = room.width >= room.height;
      const double side = MAX (MIN (room.width, room.height), 1e-6);
      double area, offset = 0;
      const gsize end = done + choose_strip (sizes + done, n_sizes - done, side, &area);
      const double thickness = area / side;

      for (; done < end; offset += sizes[done++] / thickness)
        tiles[done].box =
            is_column ? (CgRect){ room.x, room.y + offset, thickness, sizes[done] / thickness }
                      : (CgRect){ room.x + offset, room.y, sizes[done] / thickness, thickness };
      room = is_column
                 ? (CgRect){ room.x + thickness, room.y, room.width - thickness, room.height }
                 : (CgRect){ room.x, room.y + thickness, room.width, room.height - thickness };
    }
}

static gboolean
only_passes_on (const Layout *self, const CgTile *tile)
{
  return tile->parent != CG_NONE && tile->row.node != CG_NONE
         && cg_ownership_is_plumbing (self->ownership, tile->row.node)
         && cg_cost_weight (tile->row.self) < MAX_PLUMBING_SELF * cg_cost_weight (tile->weight);
}

/* A tile gets children only if its own label still fits above them. Start-up plumbing gives them
 * all of its room, or a dozen frames of it would leave none for the program. */
static void
nest_children (Layout *self, CgId parent)
{
  CgTileScene *scene = self->scene;
  const CgRect box = scene->tiles.items[parent].box;
  const CgRect room =
      only_passes_on (self, &scene->tiles.items[parent])
          ? box
          : (CgRect){ box.x + MAP_BORDER, box.y + CG_TILE_ROW_HEIGHT, box.width - 2 * MAP_BORDER,
                      box.height - CG_TILE_ROW_HEIGHT - MAP_BORDER };

  if (box.width < MIN_MAP_PARENT_WIDTH || room.height < MIN_MAP_INNER_HEIGHT)
    return;
  add_children (self, parent, room.width * room.height, MIN_MAP_AREA);
  squarify (self->sizes.items, self->sizes.length, room,
            scene->tiles.items + scene->tiles.length - self->sizes.length);
}

static void
lay_out (Layout *self, CgId root)
{
  CgTileScene *scene = self->scene;
  const gboolean is_map = scene->frame.layout == CG_TILES_MAP;
  const guint64 last_effort = cg_tree_get_effort (scene->tree) + CG_TREE_LONG_EFFORT;

  add_tile (self, root, CG_NONE);
  scene->tiles.items[0].box =
      (CgRect){ 0, 0, scene->frame.width, is_map ? scene->frame.height : CG_TILE_ROW_HEIGHT };
  for (CgId tile = 0; tile < scene->tiles.length; tile++)
    if (scene->tiles.length > MAX_TILES || cg_tree_get_effort (scene->tree) > last_effort)
      scene->is_cut = TRUE;
    else if (scene->tiles.items[tile].id != CG_NONE)
      (is_map ? nest_children : stack_children) (self, tile);
  if (is_map)
    return;

  scene->frame.height = cg_vector_last (&scene->tiles).box.y + CG_TILE_ROW_HEIGHT;
  for (gsize i = 0; scene->frame.layout == CG_TILES_FLAME && i < scene->tiles.length; i++)
    scene->tiles.items[i].box.y =
        scene->frame.height - CG_TILE_ROW_HEIGHT - scene->tiles.items[i].box.y;
}

CgTileScene *
cg_tile_scene_new (const CgAnalysis *analysis, CgTree *tree, GBytes *path, const char *search,
                   CgTileFrame frame)
{
  CgTileScene *self = g_atomic_rc_box_new0 (CgTileScene);
  g_autoptr (CgSearch) matcher = cg_search_new (cg_tree_get_places (tree)->figures->graph, search);
  g_autoptr (CgOwnership) ownership = cg_analysis_dup_ownership (analysis);
  Layout layout = {
    .analysis = analysis, .ownership = ownership, .scene = self, .search = matcher
  };
  CgId root;

  self->tree = cg_tree_ref (tree);
  self->frame = frame;
  self->has_search = search[strspn (search, " ")] != '\0';
  cg_tree_lock (tree);
  root = cg_tree_follow_path (tree, path);
  cg_trail_init (&self->trail, tree, root);
  lay_out (&layout, root);
  cg_tree_unlock (tree);
  cg_vector_clear (&layout.sizes);
  return self;
}
