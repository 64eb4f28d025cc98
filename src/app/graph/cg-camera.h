/* The geometry of looking at a drawing through a widget. A camera is a plain value that always
 * keeps some of the drawing in sight; any thread may make one. */
#pragma once

#include "render/cg-painter.h"

typedef struct
{
  CgRect bounds; /* of the drawing */
  double width;  /* of the widget */
  double height;
  CgViewport viewport; /* its zoom is never 0 */
} CgCamera;

/* Keeps the drawing in sight. Where @viewport leaves the choice, it shows all of the drawing if
 * that can be read, and otherwise the surroundings of @focus. */
CgCamera cg_camera_make (CgRect bounds, CgRect focus, double width, double height,
                         CgViewport viewport);

CgPoint cg_camera_to_widget (const CgCamera *self, CgPoint point);
CgPoint cg_camera_to_scene (const CgCamera *self, CgPoint point);
/* The part of the drawing's plane that the widget shows. */
CgRect cg_camera_get_visible (const CgCamera *self);
/* Where the overview is in the widget. It is empty while all of the drawing is visible. */
CgRect cg_camera_get_overview (const CgCamera *self);

CgViewport cg_camera_fit (const CgCamera *self);
/* The widget's @point stays where it is. */
CgViewport cg_camera_zoom_at (const CgCamera *self, double factor, CgPoint point);
/* Moves as little as will bring @box into sight. */
CgViewport cg_camera_reveal (const CgCamera *self, CgRect box);
/* Looks at what the overview shows at the widget's @point. */
CgViewport cg_camera_aim_by_overview (const CgCamera *self, CgPoint point);
