/* Shows a strip's scene with the ranges over it, and lets pointer and keys choose ranges and
 * threads. A range is committed to the session when the hand comes to rest, so that a drag is one
 * step of the history. It emits "outdated" when it needs a scene for other settings. */
#pragma once

#include "render/time/cg-strip-scene.h"

#include <gtk/gtk.h>

#define CG_TYPE_STRIP_CANVAS (cg_strip_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CgStripCanvas, cg_strip_canvas, CG, STRIP_CANVAS, GtkWidget)

/* @scene is borrowed, and may be NULL. */
void cg_strip_canvas_set_scene (CgStripCanvas *self, CgStripScene *scene);
/* Both lend. The first is NULL until there is one. */
CgStripScene *cg_strip_canvas_get_scene (CgStripCanvas *self);
GtkAdjustment *cg_strip_canvas_get_adjustment (CgStripCanvas *self);
/* Whether the user has asked for a row for each of hundreds of threads. */
gboolean cg_strip_canvas_is_expanded (CgStripCanvas *self);
