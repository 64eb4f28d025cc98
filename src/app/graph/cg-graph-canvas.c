#include "app/graph/cg-graph-canvas.h"

#include "app/cg-target-menu.h"
#include "app/graph/cg-camera.h"
#include "present/cg-entry-text.h"
#include "render/graph/cg-callouts.h"
#include "render/graph/cg-graph-drawing.h"

#include <math.h>

#define DRAG_THRESHOLD 4.0
#define WHEEL_PIXELS 60.0
#define WHEEL_ZOOM 1.15

struct _CgGraphCanvas
{
  GtkWidget parent_instance;

  CgGraphScene *scene;
  CgNoteMap *notes;
  CgCallouts *callouts;
  CgViewport viewport;
  CgGraphHit selected;
  CgGraphHit hovered;

  CgPoint pointer;
  CgViewport gesture_start;
  gboolean drags_overview;
  gboolean has_dragged;
};

G_DEFINE_FINAL_TYPE (CgGraphCanvas, cg_graph_canvas, GTK_TYPE_WIDGET)

static CgCamera
get_camera (CgGraphCanvas *self)
{
  CgRect focus = self->scene->bounds;

  cg_graph_scene_find_box (self->scene, self->scene->centre, &focus);
  return cg_camera_make (self->callouts->bounds, focus, gtk_widget_get_width (GTK_WIDGET (self)),
                         gtk_widget_get_height (GTK_WIDGET (self)), self->viewport);
}

CgPoint
cg_graph_canvas_locate (CgGraphCanvas *self, CgPoint point)
{
  const CgCamera camera = get_camera (self);

  return cg_camera_to_widget (&camera, point);
}

static void
move_to (CgGraphCanvas *self, CgViewport viewport)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  self->viewport = viewport;
  state->viewport = get_camera (self).viewport;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
draw_overview (CgGraphCanvas *self, const CgCamera *camera, cairo_t *cr)
{
  const CgRect box = cg_camera_get_overview (camera);
  const double scale = box.width / camera->bounds.width;
  g_auto (CgPainter) painter = { 0 };

  if (box.width == 0)
    return;
  cg_painter_init (&painter, cr, cg_get_theme (), NULL);
  cg_painter_fill_box (&painter, cg_rect_grow (box, 4), 6, painter.theme->background);
  cg_painter_stroke_box (&painter, cg_rect_grow (box, 4), 6, painter.theme->edge, 0.7);
  cg_painter_add_box (&painter, cg_rect_grow (box, 2), 0);
  cairo_clip (cr);
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -camera->bounds.x, -camera->bounds.y);
  cg_graph_draw_overview (self->scene, &painter);
  cg_painter_add_box (&painter, cg_camera_get_visible (camera), 0);
  cg_painter_set_colour (&painter, painter.theme->accent, 0.12);
  cairo_fill (cr);
  cg_painter_stroke_box (&painter, cg_camera_get_visible (camera), 0, painter.theme->accent,
                         1 / scale);
}

static void
cg_graph_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgGraphCanvas *self = CG_GRAPH_CANVAS (widget);
  g_auto (CgPainter) painter = { 0 };
  CgCamera camera;
  CgPoint origin;
  cairo_t *cr;

  if (self->scene == NULL)
    return;
  camera = get_camera (self);
  origin = cg_camera_to_widget (&camera, (CgPoint){ 0, 0 });
  cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) camera.width, (float) camera.height));
  cairo_save (cr);
  cairo_translate (cr, origin.x, origin.y);
  cairo_scale (cr, camera.viewport.zoom, camera.viewport.zoom);
  cg_painter_init (&painter, cr, cg_get_theme (),
                   pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  cg_graph_draw (self->scene, &painter, self->selected, self->hovered);
  cg_callouts_draw (self->callouts, &painter);
  cairo_restore (cr);
  draw_overview (self, &camera, cr);
  cairo_destroy (cr);
}

/* A callout stands for its target, and sets *@on_callout. */
static CgGraphHit
pick (CgGraphCanvas *self, double x, double y, gboolean *on_callout)
{
  const CgCamera camera = get_camera (self);
  const CgPoint point = cg_camera_to_scene (&camera, (CgPoint){ x, y });
  const CgCallout *callout = cg_callouts_pick (self->callouts, point);

  *on_callout = FALSE;
  if (cg_rect_contains (cg_camera_get_overview (&camera), (CgPoint){ x, y }))
    return CG_GRAPH_NO_HIT;
  *on_callout = callout != NULL;
  return callout != NULL ? callout->target : cg_graph_scene_pick (self->scene, point);
}

static CgTarget *
dup_target (const CgGraphCanvas *self, CgGraphHit hit)
{
  const CgCallGraph *graph = self->scene->figures->graph;

  if (hit.node != CG_NONE)
    return cg_target_new_for_node (graph, hit.node);
  return hit.call != CG_NONE ? cg_target_new_for_call (graph, hit.call)
                             : cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });
}

static char *
describe (const CgGraphCanvas *self, CgGraphHit hit)
{
  CgEntry entry;

  if (hit.node == CG_NONE && hit.call == CG_NONE)
    return NULL;
  entry = hit.node != CG_NONE ? cg_entry_for_function (self->scene->figures, hit.node)
                              : cg_entry_for_call (self->scene->figures, hit.call, CG_CALLEES);
  return cg_notes_extend_description (hit.node != CG_NONE
                                          ? cg_note_map_get_for_node (self->notes, hit.node)
                                          : cg_note_map_get_for_call (self->notes, hit.call),
                                      cg_entry_describe (&entry));
}

static gboolean
cg_graph_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  CgGraphCanvas *self = CG_GRAPH_CANVAS (widget);
  gboolean on_callout;
  g_autofree char *text =
      self->scene != NULL
          ? describe (self, by_keyboard ? self->selected : pick (self, x, y, &on_callout))
          : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && !cg_target_menu_is_shown (widget);
}

static void
set_hovered (CgGraphCanvas *self, CgGraphHit hit)
{
  if (hit.node == self->hovered.node && hit.call == self->hovered.call)
    return;
  self->hovered = hit;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   hit.node != CG_NONE || hit.call != CG_NONE ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (CgGraphCanvas *self, double x, double y)
{
  gboolean on_callout;

  self->pointer = (CgPoint){ x, y };
  if (self->scene != NULL)
    set_hovered (self, pick (self, x, y, &on_callout));
}

static void
on_leave (CgGraphCanvas *self)
{
  set_hovered (self, CG_GRAPH_NO_HIT);
}

static void
on_menu_pressed (CgGraphCanvas *self, int n_presses, double x, double y)
{
  gboolean on_callout;
  g_autoptr (CgTarget) target = dup_target (self, pick (self, x, y, &on_callout));

  cg_target_menu_show (GTK_WIDGET (self), target, x, y);
}

static void
on_released (CgGraphCanvas *self, int n_presses, double x, double y)
{
  gboolean on_callout;
  g_autoptr (CgTarget) target = dup_target (self, pick (self, x, y, &on_callout));

  if (self->has_dragged)
    return;
  if (n_presses == 2 && on_callout)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), "win.note",
                                        cg_target_to_variant (target));
  else if (n_presses == 2 && target->kind != CG_TARGET_PROFILE)
    cg_session_go_to (cg_pane_find_session (self), target);
  else if (n_presses == 1 && target->kind != CG_TARGET_PROFILE)
    cg_session_select (cg_pane_find_session (self), target);
}

static void
on_drag_update (CgGraphCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const CgCamera camera = get_camera (self);
  const CgViewport start = self->gesture_start;
  CgPoint point;

  gtk_gesture_drag_get_start_point (gesture, &point.x, &point.y);
  self->has_dragged |= self->drags_overview || hypot (dx, dy) > DRAG_THRESHOLD;
  if (self->drags_overview)
    move_to (self, cg_camera_aim_by_overview (&camera, (CgPoint){ point.x + dx, point.y + dy }));
  else if (self->has_dragged)
    move_to (self,
             (CgViewport){ start.zoom, start.x - dx / start.zoom, start.y - dy / start.zoom });
}

static void
on_drag_begin (CgGraphCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
  const CgCamera camera = get_camera (self);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->gesture_start = camera.viewport;
  self->has_dragged = FALSE;
  self->drags_overview = cg_rect_contains (cg_camera_get_overview (&camera), (CgPoint){ x, y });
  on_drag_update (self, 0, 0, gesture);
}

static void
zoom_at (CgGraphCanvas *self, double factor, CgPoint point)
{
  const CgCamera camera = get_camera (self);

  move_to (self, cg_camera_zoom_at (&camera, factor, point));
}

void
cg_graph_canvas_zoom (CgGraphCanvas *self, double factor)
{
  CgCamera camera;

  if (self->scene == NULL)
    return;
  camera = get_camera (self);
  if (factor == 0)
    move_to (self, cg_camera_fit (&camera));
  else
    zoom_at (self, factor, (CgPoint){ camera.width / 2, camera.height / 2 });
}

static gboolean
on_scroll (CgGraphCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  const CgViewport now = get_camera (self).viewport;
  const double pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;
  const gboolean is_turned = (modifiers & GDK_SHIFT_MASK) != 0;

  if (modifiers & GDK_CONTROL_MASK)
    zoom_at (self, pow (WHEEL_ZOOM, -dy * pixels / WHEEL_PIXELS), self->pointer);
  else
    move_to (self, (CgViewport){ now.zoom, now.x + (is_turned ? dy : dx) * pixels / now.zoom,
                                 now.y + (is_turned ? dx : dy) * pixels / now.zoom });
  return TRUE;
}

static void
on_pinch_begin (CgGraphCanvas *self)
{
  self->gesture_start = get_camera (self).viewport;
}

static void
on_pinch (CgGraphCanvas *self, double scale, GtkGesture *gesture)
{
  CgPoint centre;

  if (gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y))
    zoom_at (self, self->gesture_start.zoom * scale / get_camera (self).viewport.zoom, centre);
}

static void
step (CgGraphCanvas *self, CgPoint direction)
{
  CgRect box;
  const CgId node =
      cg_graph_scene_find_box (self->scene, self->selected.node, &box)
          ? cg_graph_scene_find_neighbour (self->scene, self->selected.node, direction)
          : self->scene->centre;

  if (node != CG_NONE && cg_graph_scene_find_box (self->scene, node, &box))
    {
      g_autoptr (CgTarget) target = cg_target_new_for_node (self->scene->figures->graph, node);
      const CgCamera camera = get_camera (self);

      cg_session_select (cg_pane_find_session (self), target);
      move_to (self, cg_camera_reveal (&camera, box));
    }
}

static gboolean
on_key_pressed (CgGraphCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (CgTarget) target = NULL;
  CgRect box;
  CgPoint point;

  if (self->scene == NULL)
    return FALSE;
  target = dup_target (self, self->selected);
  box = self->scene->bounds;
  modifiers &= gtk_accelerator_get_default_mod_mask ();
  cg_graph_scene_find_box (self->scene, self->selected.node, &box);
  point = cg_graph_canvas_locate (self, cg_rect_get_centre (box));
  if (cg_target_menu_is_key (key, modifiers))
    cg_target_menu_show (GTK_WIDGET (self), target, point.x, point.y);
  else if (modifiers == 0 && key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    step (self, (CgPoint){ (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                           (key == GDK_KEY_Down) - (key == GDK_KEY_Up) });
  else if (modifiers == 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    cg_session_go_to (cg_pane_find_session (self), target);
  else if (modifiers == GDK_CONTROL_MASK && key == GDK_KEY_c)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), "win.copy-name",
                                        cg_target_to_variant (target));
  else
    return FALSE;
  return TRUE;
}

static void
clear_scene (CgGraphCanvas *self)
{
  g_clear_pointer (&self->callouts, cg_callouts_free);
  g_clear_pointer (&self->notes, cg_note_map_unref);
  g_clear_pointer (&self->scene, cg_graph_scene_unref);
}

void
cg_graph_canvas_set_scene (CgGraphCanvas *self, CgGraphScene *scene, CgNoteMap *notes)
{
  cg_graph_scene_ref (scene);
  clear_scene (self);
  self->scene = scene;
  self->notes = cg_note_map_ref (notes);
  self->callouts = cg_callouts_new (scene, notes);
  self->hovered = CG_GRAPH_NO_HIT;
  gtk_widget_set_can_target (GTK_WIDGET (self), TRUE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

CgGraphScene *
cg_graph_canvas_get_scene (CgGraphCanvas *self)
{
  return self->scene;
}

void
cg_graph_canvas_show_state (CgGraphCanvas *self, const CgViewState *state, CgId selected)
{
  const CgId call = state->selected != NULL
                        ? cg_target_find_call (state->selected, self->scene->figures->graph)
                        : CG_NONE;
  g_autofree char *description = NULL;

  self->selected = (CgGraphHit){ call == CG_NONE ? selected : CG_NONE, call };
  self->viewport = state->viewport;
  description = describe (self, self->selected);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description != NULL ? description : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
cg_graph_canvas_finalize (GObject *object)
{
  clear_scene (CG_GRAPH_CANVAS (object));
  G_OBJECT_CLASS (cg_graph_canvas_parent_class)->finalize (object);
}

static void
cg_graph_canvas_class_init (CgGraphCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_graph_canvas_finalize;
  widget_class->snapshot = cg_graph_canvas_snapshot;
  widget_class->query_tooltip = cg_graph_canvas_query_tooltip;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("graph-canvas.ui"));
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cg_graph_canvas_init (CgGraphCanvas *self)
{
  self->selected = self->hovered = CG_GRAPH_NO_HIT;
  gtk_widget_init_template (GTK_WIDGET (self));
  /* The pointer cannot reach it before there is a scene. */
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
  cg_follow_theme (GTK_WIDGET (self));
}
