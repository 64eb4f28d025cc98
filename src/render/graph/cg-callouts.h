/* The notes of a call graph, each in a free spot near its target. They are placed after the layout,
 * so that writing a note never moves the graph. Immutable once made, on any thread. */
#pragma once

#include "render/graph/cg-graph-scene.h"
#include "state/cg-note-map.h"

typedef struct
{
  CgRect box;
  CgRect anchor;     /* what it points at; empty for the whole profile */
  CgGraphHit target; /* nothing for the whole profile */
  char *text;
  CgNoteColour colour;
} CgCallout;

typedef struct
{
  CG_VECTOR (CgCallout) list;
  CgRect bounds; /* of the scene and its callouts together */
} CgCallouts;

/* @notes must be for the scene's graph. */
CgCallouts *cg_callouts_new (const CgGraphScene *scene, const CgNoteMap *notes);
void cg_callouts_free (CgCallouts *self);
/* Lends the callout at @point, or returns NULL. */
const CgCallout *cg_callouts_pick (const CgCallouts *self, CgPoint point);
void cg_callouts_draw (const CgCallouts *self, const CgPainter *painter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCallouts, cg_callouts_free)
