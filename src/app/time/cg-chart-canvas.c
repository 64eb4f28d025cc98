#include "app/time/cg-chart-canvas.h"

#include "app/cg-picture.h"
#include "app/cg-target-menu.h"
#include "app/time/cg-range-edits.h"

#include <math.h>

#define WHEEL_PIXELS (3 * CG_CHART_ROW_HEIGHT)
#define WHEEL_ZOOM 1.35
#define KEY_ZOOM 1.6
#define KEY_PAN 0.15
#define BOX_MARGIN 1.25
#define DRAG_THRESHOLD 3.0
#define MAX_OUTLINES 300
#define MIN_OUTLINED_WIDTH 4.0
/* Enough to tell which box is the widest, and quick for all the threads together. */
#define SURVEY_WIDTH 16.0

/* A box, named so that it is found again after the view has moved. */
typedef struct
{
  gboolean is_set;
  CgTime time;
  double top;
} Spot;

struct _CgChartCanvas
{
  GtkWidget parent_instance;

  CgFlameChart *chart;
  gboolean is_laid_out;
  GskRenderNode *picture; /* so that the pointer only moves an outline */
  GtkAdjustment *adjustment;
  CgRange shown;
  gboolean must_reveal;

  Spot cursor;
  gboolean has_pointer;
  CgPoint pointer;

  CgPoint press;
  CgRange shown_at_press;
  double scroll_at_press;
  gboolean is_dragging;
  gboolean drags_range;
};

G_DEFINE_FINAL_TYPE (CgChartCanvas, cg_chart_canvas, GTK_TYPE_WIDGET)

static void
invalidate (CgChartCanvas *self)
{
  self->is_laid_out = FALSE;
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static CgAxis
get_axis (CgChartCanvas *self)
{
  return (CgAxis){ self->shown, 0, MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1) };
}

CgFlameChart *
cg_chart_canvas_get_chart (CgChartCanvas *self)
{
  if (self->chart != NULL && !self->is_laid_out)
    cg_flame_chart_lay_out (self->chart, get_axis (self),
                            round (gtk_adjustment_get_value (self->adjustment)),
                            gtk_widget_get_height (GTK_WIDGET (self)));
  self->is_laid_out = self->chart != NULL;
  return self->chart;
}

static const CgChartBox *
pick (CgChartCanvas *self, CgPoint point)
{
  return self->chart != NULL ? cg_flame_chart_pick (cg_chart_canvas_get_chart (self), point) : NULL;
}

static CgPoint
locate_cursor (CgChartCanvas *self)
{
  const CgFlameChart *chart = cg_chart_canvas_get_chart (self);

  return (CgPoint){ cg_axis_get_x (&chart->axis, self->cursor.time),
                    self->cursor.top - chart->scroll + CG_RULER_HEIGHT + CG_CHART_ROW_HEIGHT / 2 };
}

static const CgChartBox *
find_cursor (CgChartCanvas *self)
{
  return self->cursor.is_set ? pick (self, locate_cursor (self)) : NULL;
}

static CgId
get_selected (CgChartCanvas *self)
{
  return cg_target_find_node (cg_session_get_state (cg_pane_find_session (self))->selected,
                              self->chart->lanes->figures->graph);
}

static void
paint_chart (gpointer widget, const CgPainter *painter)
{
  CgSession *session = cg_pane_find_session (widget);

  cg_flame_chart_draw (cg_chart_canvas_get_chart (widget), painter, cg_session_get_state (session),
                       cg_note_map_get_for_ranges (cg_session_get_note_map (session)));
}

static void
outline (CgChartCanvas *self, GtkSnapshot *snapshot, const CgChartBox *box, CgColour colour,
         float width)
{
  const CgRect place = cg_flame_chart_locate (self->chart, box);
  const GdkRGBA rgba = cg_colour_to_rgba (colour);
  const GskRoundedRect shape = GSK_ROUNDED_RECT_INIT (
      (float) place.x, (float) place.y, MAX ((float) place.width, 2 * width), (float) place.height);

  gtk_snapshot_append_border (snapshot, &shape, (const float[]){ width, width, width, width },
                              (const GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

static void
draw_outlines (CgChartCanvas *self, GtkSnapshot *snapshot)
{
  const CgChartBoxes *boxes = &cg_chart_canvas_get_chart (self)->boxes;
  const CgChartBox *hovered =
      self->has_pointer && !self->is_dragging ? pick (self, self->pointer) : NULL;
  const CgChartBox *cursor = find_cursor (self);
  const CgTheme *theme = cg_get_theme ();
  const CgId selected = get_selected (self);

  for (gsize i = 0, n_outlines = 0;
       selected != CG_NONE && i < boxes->length && n_outlines < MAX_OUTLINES; i++)
    if (boxes->items[i].right - boxes->items[i].left >= MIN_OUTLINED_WIDTH
        && cg_lanes_get_node (self->chart->lanes, boxes->items[i].frame) == selected)
      {
        outline (self, snapshot, &boxes->items[i], theme->accent, 1);
        n_outlines++;
      }
  if (cursor != NULL)
    outline (self, snapshot, cursor, theme->accent, 2);
  if (hovered != NULL)
    outline (self, snapshot, hovered, theme->text, 1);
}

static void
cg_chart_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgChartCanvas *self = CG_CHART_CANVAS (widget);
  const float width = (float) gtk_widget_get_width (widget);
  const float height = (float) gtk_widget_get_height (widget);
  GdkRGBA band = cg_colour_to_rgba (cg_get_theme ()->accent);

  if (self->chart == NULL || width == 0 || height <= CG_RULER_HEIGHT)
    return;
  if (self->picture == NULL)
    self->picture = cg_picture_paint_widget (widget, paint_chart);
  gtk_snapshot_append_node (snapshot, self->picture);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, CG_RULER_HEIGHT, width, height));
  draw_outlines (self, snapshot);
  gtk_snapshot_pop (snapshot);
  band.alpha = 0.25F;
  if (self->is_dragging && self->drags_range)
    gtk_snapshot_append_color (snapshot, &band,
                               &GRAPHENE_RECT_INIT ((float) MIN (self->press.x, self->pointer.x), 0,
                                                    (float) fabs (self->pointer.x - self->press.x),
                                                    height));
}

static void
update_adjustment (CgChartCanvas *self)
{
  const double page = MAX (gtk_widget_get_height (GTK_WIDGET (self)) - CG_RULER_HEIGHT, 0);

  gtk_adjustment_configure (self->adjustment, gtk_adjustment_get_value (self->adjustment), 0,
                            MAX (self->chart != NULL ? self->chart->height : 0, page),
                            CG_CHART_ROW_HEIGHT, page, page);
  invalidate (self);
}

static void
put_cursor (CgChartCanvas *self, const CgChartBox *box, double x)
{
  self->cursor =
      (Spot){ TRUE, cg_axis_get_time (&self->chart->axis, CLAMP (x, box->left, box->right)),
              box->top };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
reveal_selection (CgChartCanvas *self)
{
  const CgId selected = get_selected (self);
  const CgChartBox *widest = NULL;

  self->must_reveal = FALSE;
  if (selected == CG_NONE)
    return;
  cg_flame_chart_lay_out (self->chart, (CgAxis){ self->shown, 0, SURVEY_WIDTH }, 0,
                          self->chart->height + CG_RULER_HEIGHT);
  for (const CgChartBox *box = self->chart->boxes.items;
       box < self->chart->boxes.items + self->chart->boxes.length; box++)
    if (cg_lanes_get_node (self->chart->lanes, box->frame) == selected
        && (widest == NULL || box->right - box->left > widest->right - widest->left))
      widest = box;
  if (widest != NULL)
    {
      put_cursor (self, widest, (widest->left + widest->right) / 2);
      gtk_adjustment_clamp_page (self->adjustment, widest->top - 2 * CG_CHART_HEADER_HEIGHT,
                                 widest->top + 6 * CG_CHART_ROW_HEIGHT);
    }
  invalidate (self);
}

static void
cg_chart_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  for (GtkWidget *menu = gtk_widget_get_first_child (widget); menu != NULL;
       menu = gtk_widget_get_next_sibling (menu))
    gtk_popover_present (GTK_POPOVER (menu));
  update_adjustment (CG_CHART_CANVAS (widget));
  if (CG_CHART_CANVAS (widget)->must_reveal && CG_CHART_CANVAS (widget)->chart != NULL)
    reveal_selection (CG_CHART_CANVAS (widget));
}

void
cg_chart_canvas_follow (CgChartCanvas *self, CgChange change)
{
  const CgRange shown = self->chart != NULL ? cg_flame_chart_get_shown (
                            self->chart, cg_session_get_state (cg_pane_find_session (self)))
                                            : self->shown;
  const CgChartBox *cursor;

  if (self->chart == NULL)
    return;
  if (!cg_range_equal (shown, self->shown))
    {
      self->shown = shown;
      self->must_reveal =
          !cg_range_is_whole (cg_session_get_state (cg_pane_find_session (self))->timeline);
      self->cursor.is_set = FALSE;
      invalidate (self);
    }
  if (change & (CG_CHANGE_FIGURES | CG_CHANGE_NOTES))
    invalidate (self);
  cursor = change & CG_CHANGE_SELECTION ? find_cursor (self) : NULL;
  if (cursor != NULL
      && cg_lanes_get_node (self->chart->lanes, cursor->frame) != get_selected (self))
    self->cursor.is_set = FALSE;
  if (self->must_reveal)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cg_chart_canvas_take_chart (CgChartCanvas *self, CgFlameChart *chart)
{
  g_autoptr (CgFlameChart) old = self->chart;

  self->chart = chart;
  if (old != NULL && chart != NULL)
    cg_flame_chart_fold_like (chart, old);
  self->cursor.is_set &=
      old != NULL && chart != NULL && old->lanes == chart->lanes && old->height == chart->height;
  gtk_widget_set_can_target (GTK_WIDGET (self), chart != NULL);
  update_adjustment (self);
  cg_chart_canvas_follow (self, 0);
}

static void
show (CgChartCanvas *self, CgRange shown)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  self->shown = shown;
  state->timeline =
      cg_range_is_whole (state->range) && cg_range_equal (shown, self->chart->lanes->run)
          ? CG_WHOLE_RUN
          : shown;
  invalidate (self);
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
zoom_at (CgChartCanvas *self, double factor, double x)
{
  show (self, cg_range_zoom (self->shown, factor, CLAMP (x / get_axis (self).width, 0, 1),
                             self->chart->lanes->run));
}

static void
pan (CgChartCanvas *self, double part)
{
  show (self, cg_range_pan (self->shown, part, self->chart->lanes->run));
}

void
cg_chart_canvas_zoom (CgChartCanvas *self, CgZoom zoom)
{
  if (self->chart == NULL)
    return;
  if (zoom == CG_ZOOM_ALL)
    show (self, self->chart->lanes->run);
  else
    zoom_at (self, zoom == CG_ZOOM_IN ? 1 / KEY_ZOOM : KEY_ZOOM,
             self->has_pointer            ? self->pointer.x
             : find_cursor (self) != NULL ? locate_cursor (self).x
                                          : get_axis (self).width / 2);
}

/* The view stays where it is, as the user is looking at what they select. */
static void
select_range (CgChartCanvas *self, CgRange range)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  cg_view_state_set_range (state, cg_range_fit (range, self->chart->lanes->run),
                           self->chart->lanes->run);
  state->timeline = self->shown;
  cg_session_commit (cg_pane_find_session (self), state);
}

static CgTarget *
dup_target (CgChartCanvas *self, const CgChartBox *box)
{
  return cg_target_new_for_node (self->chart->lanes->figures->graph,
                                 cg_lanes_get_node (self->chart->lanes, box->frame));
}

static void
select_box (CgChartCanvas *self, const CgChartBox *box, double x)
{
  g_autoptr (CgTarget) target = dup_target (self, box);
  g_autofree char *description = NULL;

  put_cursor (self, box, x);
  description = cg_flame_chart_describe (self->chart, locate_cursor (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description != NULL ? description : "", -1);
  cg_session_select (cg_pane_find_session (self), target);
}

static CgRange
measure (CgChartCanvas *self, const CgChartBox *box, double x)
{
  return cg_range_fit (cg_chart_box_measure (box, self->chart->lanes, &self->chart->axis, x).range,
                       self->chart->lanes->run);
}

static void
zoom_to_box (CgChartCanvas *self, const CgChartBox *box, double x)
{
  const CgRange extent = measure (self, box, x);

  self->cursor = (Spot){ TRUE, extent.from + (extent.to - extent.from) / 2, box->top };
  show (self, cg_range_zoom (extent, BOX_MARGIN, 0.5, self->chart->lanes->run));
}

static void
fold (CgChartCanvas *self, CgId section)
{
  cg_flame_chart_fold (self->chart, section, !self->chart->sections.items[section].is_folded);
  self->cursor.is_set = FALSE;
  update_adjustment (self);
}

static void
on_released (CgChartCanvas *self, int n_presses, double x, double y)
{
  const CgChartBox *box = pick (self, (CgPoint){ x, y });
  const CgId header = self->chart != NULL ? cg_flame_chart_pick_header (self->chart, y) : CG_NONE;

  if (self->is_dragging)
    return;
  if (header != CG_NONE)
    fold (self, header);
  else if (box != NULL)
    (n_presses == 1 ? select_box : zoom_to_box) (self, box, x);
}

static void
on_menu_pressed (CgChartCanvas *self, int n_presses, double x, double y)
{
  const CgChartBox *box = pick (self, (CgPoint){ x, y });
  g_autoptr (CgTarget) target = box != NULL ? dup_target (self, box) : NULL;

  if (target != NULL)
    cg_target_menu_show (GTK_WIDGET (self), target, x, y);
}

static void
on_drag_begin (CgChartCanvas *self, double x, double y, GtkEventController *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->press = (CgPoint){ x, y };
  self->shown_at_press = self->shown;
  self->scroll_at_press = gtk_adjustment_get_value (self->adjustment);
  self->drags_range = y < CG_RULER_HEIGHT
                      || (gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK);
}

static void
on_drag_update (CgChartCanvas *self, double dx, double dy, GtkGesture *gesture)
{
  self->is_dragging |= self->chart != NULL && hypot (dx, dy) >= DRAG_THRESHOLD;
  if (!self->is_dragging || self->chart == NULL)
    return;
  /* It is no click, then. */
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->pointer = (CgPoint){ self->press.x + dx, self->press.y + dy };
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->drags_range)
    return;
  gtk_adjustment_set_value (self->adjustment, self->scroll_at_press - dy);
  show (self,
        cg_range_pan (self->shown_at_press, -dx / get_axis (self).width, self->chart->lanes->run));
}

static void
on_drag_end (CgChartCanvas *self, double dx)
{
  const CgAxis axis = get_axis (self);

  if (self->is_dragging && self->drags_range && self->chart != NULL)
    select_range (self, (CgRange){ cg_axis_get_round_time (&axis, self->press.x + MIN (dx, 0)),
                                   cg_axis_get_round_time (&axis, self->press.x + MAX (dx, 0)) });
  self->is_dragging = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (CgChartCanvas *self, double x, double y)
{
  const CgChartBox *old =
      self->has_pointer && !self->is_dragging ? pick (self, self->pointer) : NULL;

  self->has_pointer = TRUE;
  self->pointer = (CgPoint){ x, y };
  if (!self->is_dragging && pick (self, self->pointer) != old)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (CgChartCanvas *self)
{
  self->has_pointer = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The wheel scrolls the rows if there are more than fit, and otherwise zooms as it does with Ctrl.
 */
static gboolean
on_scroll (CgChartCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  const gboolean is_wheel =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  const gboolean all_fits = gtk_adjustment_get_upper (self->adjustment)
                            <= gtk_adjustment_get_page_size (self->adjustment);
  const double pixels = is_wheel ? WHEEL_PIXELS : 1;
  const double sideways = modifiers & GDK_SHIFT_MASK ? dx + dy : dx;

  if (self->chart == NULL)
    return FALSE;
  if (sideways != 0)
    pan (self, 2 * sideways * pixels / get_axis (self).width);
  if (dy == 0 || (modifiers & GDK_SHIFT_MASK))
    return TRUE;
  if ((modifiers & GDK_CONTROL_MASK) || (is_wheel && all_fits))
    zoom_at (self, pow (WHEEL_ZOOM, dy * pixels / WHEEL_PIXELS), self->pointer.x);
  else
    gtk_adjustment_set_value (self->adjustment,
                              gtk_adjustment_get_value (self->adjustment) + dy * pixels);
  return TRUE;
}

/* The nearest box beside the cursor, or in the nearest row above or below it. Without a cursor, the
 * first in sight. */
static const CgChartBox *
find_neighbour (CgChartCanvas *self, guint key)
{
  const CgChartBox *cursor = find_cursor (self);
  const CgChartBoxes *boxes = &cg_chart_canvas_get_chart (self)->boxes;
  const double x = cursor != NULL ? locate_cursor (self).x : 0;
  const CgChartBox *nearest = NULL;
  double least = G_MAXDOUBLE;

  for (const CgChartBox *box = boxes->items; box < boxes->items + boxes->length; box++)
    {
      const double down = box->top - (cursor != NULL ? cursor->top : 0);
      const double distance =
          fabs (down) * G_MAXINT16 + MAX (MAX (box->left - x, x - box->right), 0);
      const gboolean is_that_way =
          cursor == NULL || (key == GDK_KEY_Up && down < 0) || (key == GDK_KEY_Down && down > 0)
          || (key == GDK_KEY_Left && down == 0 && box->left < cursor->left)
          || (key == GDK_KEY_Right && down == 0 && box->left > cursor->left);

      if (is_that_way && distance < least)
        {
          nearest = box;
          least = distance;
        }
    }
  return nearest;
}

static void
walk (CgChartCanvas *self, guint key)
{
  const CgChartBox *box = find_neighbour (self, key);

  if (box == NULL)
    return;
  select_box (self, box, (MAX (box->left, 0) + MIN (box->right, get_axis (self).width)) / 2);
  gtk_adjustment_clamp_page (self->adjustment, self->cursor.top - 2 * CG_CHART_HEADER_HEIGHT,
                             self->cursor.top + 4 * CG_CHART_ROW_HEIGHT);
}

static gboolean
move_by_key (CgChartCanvas *self, guint key)
{
  const double page = gtk_adjustment_get_page_size (self->adjustment);
  const double scroll = key == GDK_KEY_Up          ? -WHEEL_PIXELS
                        : key == GDK_KEY_Down      ? WHEEL_PIXELS
                        : key == GDK_KEY_Page_Up   ? -page
                        : key == GDK_KEY_Page_Down ? page
                                                   : 0;

  if (scroll != 0)
    gtk_adjustment_set_value (self->adjustment,
                              gtk_adjustment_get_value (self->adjustment) + scroll);
  else if (key == GDK_KEY_Left || key == GDK_KEY_a || key == GDK_KEY_Right || key == GDK_KEY_d)
    pan (self, key == GDK_KEY_Left || key == GDK_KEY_a ? -KEY_PAN : KEY_PAN);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    pan (self, key == GDK_KEY_Home ? -G_MAXFLOAT : G_MAXFLOAT);
  else if (key == GDK_KEY_w || key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    cg_chart_canvas_zoom (self, CG_ZOOM_IN);
  else if (key == GDK_KEY_s || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    cg_chart_canvas_zoom (self, CG_ZOOM_OUT);
  else if (key == GDK_KEY_Escape)
    cg_chart_canvas_zoom (self, CG_ZOOM_ALL);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key_pressed (CgChartCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  const CgChartBox *cursor = self->chart != NULL ? find_cursor (self) : NULL;
  const CgPoint point = cursor != NULL ? locate_cursor (self) : (CgPoint){ 0, 0 };

  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (self->chart == NULL)
    return FALSE;
  if (modifiers == GDK_CONTROL_MASK && key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    walk (self, key);
  else if (cursor != NULL && cg_target_menu_is_key (key, modifiers))
    on_menu_pressed (self, 1, point.x, point.y);
  else if (cursor != NULL && modifiers == 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    zoom_to_box (self, cursor, point.x);
  else if (modifiers == 0 && key == GDK_KEY_r)
    select_range (self, cursor != NULL ? measure (self, cursor, point.x) : self->shown);
  else
    return (modifiers & ~(GdkModifierType) GDK_SHIFT_MASK) == 0 && move_by_key (self, key);
  return TRUE;
}

static gboolean
cg_chart_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  CgChartCanvas *self = CG_CHART_CANVAS (widget);
  g_autofree char *text = NULL;

  if (self->chart == NULL || self->is_dragging || (by_keyboard && !self->cursor.is_set))
    return FALSE;
  text = cg_flame_chart_describe (cg_chart_canvas_get_chart (self),
                                  by_keyboard ? locate_cursor (self) : (CgPoint){ x, y });
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && !cg_target_menu_is_shown (widget);
}

GtkAdjustment *
cg_chart_canvas_get_adjustment (CgChartCanvas *self)
{
  return self->adjustment;
}

static void
cg_chart_canvas_finalize (GObject *object)
{
  CgChartCanvas *self = CG_CHART_CANVAS (object);

  g_clear_pointer (&self->chart, cg_flame_chart_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_object_unref (self->adjustment);
  G_OBJECT_CLASS (cg_chart_canvas_parent_class)->finalize (object);
}

static void
cg_chart_canvas_class_init (CgChartCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_chart_canvas_finalize;
  widget_class->snapshot = cg_chart_canvas_snapshot;
  widget_class->size_allocate = cg_chart_canvas_size_allocate;
  widget_class->query_tooltip = cg_chart_canvas_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("chart-canvas.ui"));
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cg_chart_canvas_init (CgChartCanvas *self)
{
  self->shown = (CgRange){ -1, 0 };
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
  cg_picture_watch (GTK_WIDGET (self), G_CALLBACK (invalidate));
}
