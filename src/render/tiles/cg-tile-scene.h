/* A flame graph or a tree map, laid out in pixels. Immutable and shared between threads. */
#pragma once

#include "analysis/cg-analysis.h"
#include "analysis/trees/cg-trail.h"
#include "render/cg-painter.h"
#include "state/cg-note-map.h"

typedef enum
{
  CG_TILES_FLAME,
  CG_TILES_ICICLE,
  CG_TILES_MAP,
} CgTileLayout;

#define CG_TILE_ROW_HEIGHT 20.0

typedef struct
{
  CgTileLayout layout;
  double width;
  double height; /* of a map; the most that a flame graph may take */
} CgTileFrame;

typedef struct
{
  CgRect box;
  CgRow row;
  CgCost weight;
  CgId id;       /* in the tree; CG_NONE where the tile stands for several that are too small */
  guint32 key;   /* for those, how many they are */
  CgId parent;   /* a tile; CG_NONE for the first */
  CgId children; /* the first of them, or CG_NONE */
  float hue;
  guint matches : 1;
  guint is_shaded : 1; /* in a map, to set it off from a parent of the same hue */
} CgTile;

typedef struct
{
  CgTree *tree;
  CgTrail trail;
  CgTileFrame frame;        /* with the height that was taken */
  CG_VECTOR (CgTile) tiles; /* level by level; a flame graph's from left to right */
  gboolean is_cut;          /* there was more to draw than room or time allowed */
  gboolean has_search;
} CgTileScene;

/* Takes the lock of @tree. @analysis is the one whose figures it has. @path may be NULL. */
CgTileScene *cg_tile_scene_new (const CgAnalysis *analysis, CgTree *tree, GBytes *path,
                                const char *search, CgTileFrame frame);
CgTileScene *cg_tile_scene_ref (CgTileScene *self);
void cg_tile_scene_unref (CgTileScene *self);

const CgFigures *cg_tile_scene_get_figures (const CgTileScene *self);
/* The tiles that may reach into @area are those in [*start, *end). */
void cg_tile_scene_find_range (const CgTileScene *self, CgRect area, CgId *start, CgId *end);
/* Returns the innermost tile at @point, or CG_NONE. */
CgId cg_tile_scene_pick (const CgTileScene *self, CgPoint point);
GBytes *cg_tile_scene_dup_path (const CgTileScene *self, CgId tile);
/* Several lines of plain text. */
char *cg_tile_scene_describe (const CgTileScene *self, CgId tile);
/* Lends the notes on a tile's call or else its function, or returns NULL. */
const GPtrArray *cg_tile_scene_get_notes (const CgTileScene *self, CgId tile,
                                          const CgNoteMap *notes);

void cg_tile_scene_draw (const CgTileScene *self, const CgPainter *painter, const CgNoteMap *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTileScene, cg_tile_scene_unref)
