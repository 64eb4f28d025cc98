#include "app/graph/cg-camera.h"

#define MIN_ZOOM 0.05
#define MAX_ZOOM 4.0
#define MIN_READABLE_ZOOM 0.72
#define MAX_FITTED_ZOOM 1.15
#define MARGIN 12.0
#define OVERVIEW_WIDTH 150.0
#define OVERVIEW_HEIGHT 110.0

/* The middle of a view of @extent, moved so that it shows as much of [start, start + length] as it
 * can, with @slack of the view to spare. */
static double
keep_within (double middle, double extent, double start, double length, double slack)
{
  const double a = start + extent * (0.5 - slack);
  const double b = start + length - extent * (0.5 - slack);

  if (a > b && slack == 0)
    return start + length / 2;
  return CLAMP (middle, MIN (a, b), MAX (a, b));
}

CgViewport
cg_camera_fit (const CgCamera *self)
{
  const CgRect bounds = cg_rect_grow (self->bounds, MARGIN);
  const CgPoint centre = cg_rect_get_centre (bounds);
  const double zoom = MIN (self->width / bounds.width, self->height / bounds.height);

  return (CgViewport){ CLAMP (zoom, MIN_ZOOM, MAX_FITTED_ZOOM), centre.x, centre.y };
}

CgCamera
cg_camera_make (CgRect bounds, CgRect focus, double width, double height, CgViewport viewport)
{
  CgCamera self = { bounds, width, height, viewport };
  const CgRect room = cg_rect_grow (bounds, MARGIN);
  const double slack = viewport.zoom > 0 ? 0.4 : 0;
  double zoom;

  if (viewport.zoom <= 0)
    {
      zoom = MAX (cg_camera_fit (&self).zoom, MIN_READABLE_ZOOM);
      /* Callees hang below the focus, so it goes into the upper part. */
      viewport = (CgViewport){ zoom, cg_rect_get_centre (focus).x, focus.y + height / zoom / 4 };
    }
  zoom = CLAMP (viewport.zoom, MIN_ZOOM, MAX_ZOOM);
  self.viewport = (CgViewport){
    zoom,
    keep_within (viewport.x, width / zoom, room.x, room.width, slack),
    keep_within (viewport.y, height / zoom, room.y, room.height, slack),
  };
  return self;
}

CgPoint
cg_camera_to_widget (const CgCamera *self, CgPoint point)
{
  return (CgPoint){ (point.x - self->viewport.x) * self->viewport.zoom + self->width / 2,
                    (point.y - self->viewport.y) * self->viewport.zoom + self->height / 2 };
}

CgPoint
cg_camera_to_scene (const CgCamera *self, CgPoint point)
{
  return (CgPoint){ (point.x - self->width / 2) / self->viewport.zoom + self->viewport.x,
                    (point.y - self->height / 2) / self->viewport.zoom + self->viewport.y };
}

CgRect
cg_camera_get_visible (const CgCamera *self)
{
  const CgPoint corner = cg_camera_to_scene (self, (CgPoint){ 0, 0 });

  return (CgRect){ corner.x, corner.y, self->width / self->viewport.zoom,
                   self->height / self->viewport.zoom };
}

CgRect
cg_camera_get_overview (const CgCamera *self)
{
  const CgRect visible = cg_camera_get_visible (self);
  const CgRect both = cg_rect_unite (visible, cg_rect_grow (self->bounds, -MARGIN));
  const double scale =
      MIN (OVERVIEW_WIDTH / self->bounds.width, OVERVIEW_HEIGHT / self->bounds.height);
  const double width = self->bounds.width * scale;
  const double height = self->bounds.height * scale;

  if (both.width <= visible.width + 1 && both.height <= visible.height + 1)
    return (CgRect){ 0 };
  return (CgRect){ self->width - width - MARGIN, self->height - height - MARGIN, width, height };
}

CgViewport
cg_camera_zoom_at (const CgCamera *self, double factor, CgPoint point)
{
  const CgPoint fixed = cg_camera_to_scene (self, point);
  const double zoom = CLAMP (self->viewport.zoom * factor, MIN_ZOOM, MAX_ZOOM);

  return (CgViewport){ zoom, fixed.x - (point.x - self->width / 2) / zoom,
                       fixed.y - (point.y - self->height / 2) / zoom };
}

CgViewport
cg_camera_reveal (const CgCamera *self, CgRect box)
{
  const CgRect visible = cg_rect_grow (cg_camera_get_visible (self), -2 * MARGIN);
  CgViewport viewport = self->viewport;

  viewport.x += MIN (box.x - visible.x, MAX (box.x + box.width - visible.x - visible.width, 0));
  viewport.y += MIN (box.y - visible.y, MAX (box.y + box.height - visible.y - visible.height, 0));
  return viewport;
}

CgViewport
cg_camera_aim_by_overview (const CgCamera *self, CgPoint point)
{
  const CgRect box = cg_camera_get_overview (self);

  if (box.width == 0)
    return self->viewport;
  return (CgViewport){ self->viewport.zoom,
                       self->bounds.x + (point.x - box.x) / box.width * self->bounds.width,
                       self->bounds.y + (point.y - box.y) / box.height * self->bounds.height };
}
