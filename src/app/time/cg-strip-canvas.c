#include "app/time/cg-strip-canvas.h"

#include "app/cg-pane.h"
#include "app/cg-picture.h"
#include "app/time/cg-range-edits.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define HANDLE_REACH 6.0
#define DRAG_THRESHOLD 3.0
#define KEY_STEPS 10
#define KEY_REST_MILLISECONDS 150

typedef enum
{
  GRIP_NOTHING,
  GRIP_NEW,
  GRIP_START,
  GRIP_END,
  GRIP_MIDDLE,
} GripKind;

/* What a drag from some point takes hold of. */
typedef struct
{
  GripKind kind;
  gboolean is_base;
} Grip;

struct _CgStripCanvas
{
  GtkWidget parent_instance;

  CgStripScene *scene;
  GskRenderNode *picture; /* of the scene, without the ranges */
  GtkAdjustment *adjustment;
  int width; /* that a scene was last asked for */
  gboolean is_expanded;
  CgId cursor; /* the row that the keys are on, or CG_NONE */

  Grip grip;
  CgPoint press;
  gboolean is_editing; /* `edited` stands in for the range that the grip is on */
  CgRange edited;
  guint rest_source;
};

static guint outdated_signal;

G_DEFINE_FINAL_TYPE (CgStripCanvas, cg_strip_canvas, GTK_TYPE_WIDGET)

static const CgViewState *
get_state (CgStripCanvas *self)
{
  return cg_session_get_state (cg_pane_find_session (self));
}

static const GPtrArray *
get_notes (CgStripCanvas *self)
{
  return cg_note_map_get_for_ranges (cg_session_get_note_map (cg_pane_find_session (self)));
}

static double
get_scroll (CgStripCanvas *self)
{
  return round (gtk_adjustment_get_value (self->adjustment));
}

/* The state's, with an end that can be moved. */
static CgRange
get_range (CgStripCanvas *self, gboolean is_base)
{
  CgRange range = is_base ? get_state (self)->compare.base_range : get_state (self)->range;

  range.to = MIN (range.to, self->scene->lanes->run.to);
  return cg_range_fit (range, self->scene->lanes->run);
}

static void
invalidate (CgStripCanvas *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
paint_scene (gpointer widget, const CgPainter *painter)
{
  CgStripCanvas *self = widget;

  cg_strip_scene_draw (self->scene, painter, get_scroll (self), gtk_widget_get_height (widget));
}

static void
draw_corner (CgStripCanvas *self, const CgPainter *painter)
{
  const CgRect box = { 12, 0, self->scene->axis.left - 16, CG_RULER_HEIGHT - 2 };
  g_autofree char *length = cg_text_for_duration (self->edited.to - self->edited.from);

  if (self->is_editing)
    cg_painter_draw_text (painter, length, box, CG_TEXT_SMALL | CG_TEXT_BOLD,
                          painter->theme->accent);
  else if (cg_range_is_whole (get_state (self)->range))
    cg_painter_draw_text (painter, _ ("Drag to select"), box, CG_TEXT_SMALL,
                          painter->theme->dim_text);
}

static void
draw_over_scene (CgStripCanvas *self, const CgPainter *painter, double height)
{
  const CgViewState *state = get_state (self);
  const CgAxis *axis = &self->scene->axis;
  const gboolean edits_base = self->is_editing && self->grip.is_base;

  if (state->page == CG_PAGE_TIMELINE && !cg_range_is_whole (state->timeline))
    {
      const double left = cg_axis_get_x (axis, state->timeline.from);

      cg_painter_fill_box (
          painter,
          (CgRect){ left, height - 3,
                    MAX (cg_axis_get_x (axis, MIN (state->timeline.to, axis->shown.to)) - left, 3),
                    3 },
          1.5, painter->theme->text);
    }
  cg_axis_draw_ranges (axis, painter, self->is_editing && !edits_base ? self->edited : state->range,
                       edits_base                                ? &self->edited
                       : state->compare.mode == CG_COMPARE_RANGE ? &state->compare.base_range
                                                                 : NULL,
                       height);
  cg_axis_draw_notes (axis, painter, get_notes (self));
  draw_corner (self, painter);
  if (self->cursor != CG_NONE && gtk_widget_has_focus (GTK_WIDGET (self)))
    cg_painter_stroke_box (painter,
                           (CgRect){ 6.5,
                                     CG_RULER_HEIGHT + self->cursor * self->scene->row_height
                                         - get_scroll (self) + 0.5,
                                     axis->left - 10, self->scene->row_height - 1 },
                           3, painter->theme->accent, 1);
}

static void
cg_strip_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgStripCanvas *self = CG_STRIP_CANVAS (widget);
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                     (float) gtk_widget_get_height (widget));
  CgPainter painter;
  cairo_t *cr;

  if (self->scene == NULL || bounds.size.width == 0 || bounds.size.height == 0)
    return;
  if (self->picture == NULL)
    self->picture = cg_picture_paint_widget (widget, paint_scene);
  gtk_snapshot_append_node (snapshot, self->picture);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cg_painter_init (&painter, cr, cg_get_theme (),
                   pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  draw_over_scene (self, &painter, bounds.size.height);
  cg_painter_clear (&painter);
  cairo_destroy (cr);
}

static void
update_adjustment (CgStripCanvas *self)
{
  const double page = gtk_widget_get_height (GTK_WIDGET (self)) - CG_RULER_HEIGHT;
  const double rows =
      self->scene != NULL ? (double) self->scene->rows.length * self->scene->row_height : 0;

  gtk_adjustment_configure (self->adjustment, gtk_adjustment_get_value (self->adjustment), 0,
                            MAX (rows, page), 17, page, page);
  invalidate (self);
}

static void
cg_strip_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CgStripCanvas *self = CG_STRIP_CANVAS (widget);
  const gboolean is_outdated = width != self->width;

  self->width = width;
  update_adjustment (self);
  if (is_outdated)
    g_signal_emit (self, outdated_signal, 0);
}

static void
select_range (CgStripCanvas *self, CgRange range, gboolean is_base)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  if (is_base)
    cg_view_state_compare_range (state, &range);
  else
    cg_view_state_set_range (state, range, self->scene->lanes->run);
  cg_session_commit (cg_pane_find_session (self), state);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The function that its label names is selected with it. */
static void
select_stretch (CgStripCanvas *self)
{
  const CgStripScene *scene = self->scene;
  g_autoptr (CgTarget) target = cg_target_new_for_node (scene->figures->graph, scene->stretch.node);
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  cg_view_state_set_range (state, scene->stretch.range, scene->lanes->run);
  cg_view_state_select (state, target);
  cg_session_commit (cg_pane_find_session (self), state);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
edit (CgStripCanvas *self, CgTime one_end, CgTime other_end)
{
  self->edited = cg_range_fit ((CgRange){ MIN (one_end, other_end), MAX (one_end, other_end) },
                               self->scene->lanes->run);
  self->is_editing = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
stop_editing (CgStripCanvas *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->is_editing = FALSE;
  self->grip.kind = GRIP_NOTHING;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
finish_editing (gpointer data)
{
  CgStripCanvas *self = data;

  stop_editing (self);
  select_range (self, self->edited, self->grip.is_base);
  return G_SOURCE_REMOVE;
}

static void
choose_row (CgStripCanvas *self, CgId row, gboolean takes_process, gboolean toggles)
{
  const CgStripScene *scene = self->scene;
  const CgLanes *lanes = scene->lanes;
  const CgId own = scene->rows.items[row].lane;
  g_autofree guint8 *chosen = g_new0 (guint8, cg_profile_count_parts (lanes->profile));
  CgViewState *state;

  if (scene->rows.items[row].counter != NULL)
    return;
  if (own == CG_NONE && scene->can_expand && !toggles)
    {
      self->is_expanded = TRUE;
      g_signal_emit (self, outdated_signal, 0);
      return;
    }
  for (CgId i = 0; i < lanes->lanes.length; i++)
    chosen[lanes->lanes.items[i].part] =
        takes_process && own != CG_NONE
            ? g_str_equal (cg_lanes_get_process (lanes, &lanes->lanes.items[i]),
                           cg_lanes_get_process (lanes, &lanes->lanes.items[own]))
            : scene->row_of_lane[i] == row;
  state = cg_session_edit (cg_pane_find_session (self));
  cg_view_state_choose_parts (state,
                              cg_session_get_analysis (cg_pane_find_session (self))->figures->parts,
                              chosen, toggles);
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
click (CgStripCanvas *self, CgPoint point, GdkModifierType modifiers)
{
  const CgStripScene *scene = self->scene;
  const CgNote *note = cg_axis_pick_note (&scene->axis, get_notes (self), point);
  const CgId row = cg_strip_scene_pick_row (scene, get_scroll (self), point.y);

  if (point.x < scene->axis.left - HANDLE_REACH)
    {
      if (row != CG_NONE)
        choose_row (self, row, scene->lanes->has_groups && point.x < scene->names_left,
                    (modifiers & GDK_CONTROL_MASK) != 0);
    }
  else if (note != NULL)
    select_range (self, note->target->range, FALSE);
  else if (cg_rect_contains (cg_strip_scene_locate_stretch (scene), point))
    select_stretch (self);
  else if (self->grip.kind == GRIP_NEW && !self->grip.is_base
           && !cg_range_contains (get_state (self)->range,
                                  cg_axis_get_time (&scene->axis, point.x)))
    select_range (self, CG_WHOLE_RUN, FALSE);
}

/* A range is moved by its ends, or as a whole by its part of the ruler. */
static GripKind
find_grip_on (CgStripCanvas *self, CgRange range, CgPoint point)
{
  const double left = cg_axis_get_x (&self->scene->axis, range.from);
  const double right = cg_axis_get_x (&self->scene->axis, range.to);

  if (MIN (fabs (point.x - left), fabs (point.x - right)) <= HANDLE_REACH)
    return point.x < (left + right) / 2 ? GRIP_START : GRIP_END;
  return point.y < CG_RULER_HEIGHT && point.x > left && point.x < right ? GRIP_MIDDLE : GRIP_NEW;
}

static Grip
find_grip (CgStripCanvas *self, CgPoint point, GdkModifierType modifiers)
{
  const CgViewState *state = get_state (self);
  Grip grip = { GRIP_NEW, FALSE };

  if (point.x < self->scene->axis.left - HANDLE_REACH)
    return (Grip){ GRIP_NOTHING, FALSE };
  if (cg_range_is_whole (state->range))
    return grip;
  if (modifiers & GDK_SHIFT_MASK)
    return (Grip){ GRIP_NEW, TRUE };
  grip.kind = find_grip_on (self, get_range (self, FALSE), point);
  if (grip.kind == GRIP_NEW && state->compare.mode == CG_COMPARE_RANGE)
    {
      grip.kind = find_grip_on (self, get_range (self, TRUE), point);
      grip.is_base = grip.kind != GRIP_NEW;
    }
  return grip;
}

static void
on_drag_begin (CgStripCanvas *self, double x, double y, GtkEventController *gesture)
{
  if (self->is_editing)
    finish_editing (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->cursor = CG_NONE;
  self->press = (CgPoint){ x, y };
  self->grip =
      find_grip (self, self->press, gtk_event_controller_get_current_event_state (gesture));
}

static void
on_drag_update (CgStripCanvas *self, double dx)
{
  const CgAxis *axis;
  CgTime pressed, pointed;
  CgRange old;

  if (self->scene == NULL || self->grip.kind == GRIP_NOTHING
      || (!self->is_editing && fabs (dx) < DRAG_THRESHOLD))
    return;
  axis = &self->scene->axis;
  old = get_range (self, self->grip.is_base);
  pressed = cg_axis_get_round_time (axis, self->press.x);
  pointed = cg_axis_get_round_time (axis, self->press.x + dx);
  if (self->grip.kind == GRIP_MIDDLE)
    edit (self, old.from + (pointed - pressed), cg_cost_add (old.to, pointed - pressed));
  else
    edit (self, pointed,
          self->grip.kind == GRIP_NEW     ? pressed
          : self->grip.kind == GRIP_START ? old.to
                                          : old.from);
}

static void
on_drag_end (CgStripCanvas *self, double dx, double dy, GtkEventController *gesture)
{
  on_drag_update (self, dx);
  if (self->is_editing)
    finish_editing (self);
  else if (self->scene != NULL && hypot (dx, dy) < DRAG_THRESHOLD)
    click (self, self->press, gtk_event_controller_get_current_event_state (gesture));
}

static void
on_motion (CgStripCanvas *self, double x, double y, GtkEventController *controller)
{
  static const char *const cursors[] = { [GRIP_NOTHING] = "pointer",
                                         [GRIP_NEW] = "crosshair",
                                         [GRIP_START] = "ew-resize",
                                         [GRIP_END] = "ew-resize",
                                         [GRIP_MIDDLE] = "grab" };
  const CgPoint point = { x, y };

  if (self->scene == NULL || self->is_editing)
    return;
  if (cg_rect_contains (cg_strip_scene_locate_stretch (self->scene), point)
      || cg_axis_pick_note (&self->scene->axis, get_notes (self), point) != NULL)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "pointer");
  else
    gtk_widget_set_cursor_from_name (
        GTK_WIDGET (self),
        cursors[find_grip (self, point, gtk_event_controller_get_current_event_state (controller))
                    .kind]);
}

static gboolean
on_scroll (CgStripCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const double pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                            ? 2 * self->scene->row_height
                            : 1;

  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) + dy * pixels);
  return TRUE;
}

/* Without a range, the first key makes one of the first or last tenth of the run. */
static void
nudge_range (CgStripCanvas *self, int direction, gboolean moves_start, gboolean moves_end)
{
  const CgRange run = self->scene->lanes->run;
  const CgRange old = self->is_editing ? self->edited : get_range (self, FALSE);
  const CgTime step = direction * MAX ((old.to - old.from) / KEY_STEPS, 1);

  if (!self->is_editing && cg_range_is_whole (get_state (self)->range) && moves_start && moves_end)
    edit (self, direction > 0 ? 0 : run.to, direction > 0 ? step : run.to + step);
  else if (moves_start && moves_end)
    edit (self, old.from + step, cg_cost_add (old.to, step));
  else
    edit (self, MAX (old.from + moves_start * step, 0),
          MIN (cg_cost_add (old.to, moves_end * step), run.to));
  self->grip = (Grip){ GRIP_NOTHING, FALSE };
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add (KEY_REST_MILLISECONDS, finish_editing, self);
}

static void
move_cursor (CgStripCanvas *self, int direction)
{
  const CgId last = (CgId) self->scene->rows.length - 1;
  const double height = self->scene->row_height;

  self->cursor = self->cursor == CG_NONE ? 0
                 : direction > 0         ? MIN (self->cursor + 1, last)
                                         : MAX (self->cursor, 1) - 1;
  gtk_adjustment_clamp_page (self->adjustment, self->cursor * height, (self->cursor + 1) * height);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->scene->rows.items[self->cursor].name, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_key_pressed (CgStripCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (self->scene == NULL
      || (modifiers != 0 && modifiers != GDK_SHIFT_MASK && modifiers != GDK_CONTROL_MASK))
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    nudge_range (self, key == GDK_KEY_Left ? -1 : 1, modifiers != GDK_SHIFT_MASK,
                 modifiers != GDK_CONTROL_MASK);
  else if (modifiers == 0 && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    move_cursor (self, key == GDK_KEY_Up ? -1 : 1);
  else if (self->cursor != CG_NONE
           && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space))
    choose_row (self, self->cursor, modifiers == GDK_SHIFT_MASK, modifiers == GDK_CONTROL_MASK);
  else if (modifiers == 0 && key == GDK_KEY_u && self->scene->stretch.node != CG_NONE)
    select_stretch (self);
  else if (modifiers == 0 && key == GDK_KEY_c)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-rest", NULL);
  else if (key == GDK_KEY_Escape && self->is_editing)
    stop_editing (self);
  else if (key == GDK_KEY_Escape && !cg_range_is_whole (get_state (self)->range))
    select_range (self, CG_WHOLE_RUN, FALSE);
  else
    return FALSE;
  return TRUE;
}

static char *
describe (CgStripCanvas *self, CgPoint point)
{
  const CgNote *note = cg_axis_pick_note (&self->scene->axis, get_notes (self), point);
  const CgId row = cg_strip_scene_pick_row (self->scene, get_scroll (self), point.y);

  if (note != NULL)
    {
      g_autoptr (GPtrArray) alone = g_ptr_array_new ();

      g_ptr_array_add (alone, (gpointer) note);
      return cg_notes_extend_description (
          alone, cg_text_for_range (note->target->range, self->scene->lanes->profile));
    }
  if (cg_rect_contains (cg_strip_scene_locate_stretch (self->scene), point))
    return cg_strip_scene_describe_stretch (self->scene);
  return row != CG_NONE ? cg_strip_scene_describe (self->scene, row, point.x) : NULL;
}

static gboolean
cg_strip_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  CgStripCanvas *self = CG_STRIP_CANVAS (widget);
  g_autofree char *text = self->scene != NULL && !by_keyboard && !self->is_editing
                              ? describe (self, (CgPoint){ x, y })
                              : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
cg_strip_canvas_set_scene (CgStripCanvas *self, CgStripScene *scene)
{
  g_clear_pointer (&self->scene, cg_strip_scene_unref);
  self->scene = scene != NULL ? cg_strip_scene_ref (scene) : NULL;
  if (scene == NULL)
    stop_editing (self);
  self->is_expanded &= scene != NULL;
  if (scene == NULL || self->cursor >= scene->rows.length)
    self->cursor = CG_NONE;
  gtk_widget_set_can_target (GTK_WIDGET (self), scene != NULL);
  update_adjustment (self);
}

CgStripScene *
cg_strip_canvas_get_scene (CgStripCanvas *self)
{
  return self->scene;
}

GtkAdjustment *
cg_strip_canvas_get_adjustment (CgStripCanvas *self)
{
  return self->adjustment;
}

gboolean
cg_strip_canvas_is_expanded (CgStripCanvas *self)
{
  return self->is_expanded;
}

static void
cg_strip_canvas_finalize (GObject *object)
{
  CgStripCanvas *self = CG_STRIP_CANVAS (object);

  g_clear_pointer (&self->scene, cg_strip_scene_unref);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_object_unref (self->adjustment);
  G_OBJECT_CLASS (cg_strip_canvas_parent_class)->finalize (object);
}

static void
cg_strip_canvas_class_init (CgStripCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_strip_canvas_finalize;
  widget_class->snapshot = cg_strip_canvas_snapshot;
  widget_class->size_allocate = cg_strip_canvas_size_allocate;
  widget_class->query_tooltip = cg_strip_canvas_query_tooltip;
  outdated_signal = g_signal_new ("outdated", CG_TYPE_STRIP_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("strip-canvas.ui"));
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, stop_editing);
}

static void
cg_strip_canvas_init (CgStripCanvas *self)
{
  self->cursor = CG_NONE;
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
  cg_picture_watch (GTK_WIDGET (self), G_CALLBACK (invalidate));
}
