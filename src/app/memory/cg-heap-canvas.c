#include "app/memory/cg-heap-canvas.h"

#include "app/cg-pane.h"
#include "app/cg-picture.h"
#include "app/memory/cg-heap-edits.h"
#include "app/time/cg-range-edits.h"
#include "present/cg-time-text.h"
#include "render/memory/cg-heap-drawing.h"

#include <glib/gi18n.h>
#include <math.h>

#define DRAG_THRESHOLD 3.0
#define HANDLE_REACH 6.0
#define KEY_STEPS 50

struct _CgHeapCanvas
{
  GtkWidget parent_instance;

  CgHeapChart *chart;
  CgId selected;
  GskRenderNode *picture; /* of the chart, without what is chosen */

  CgPoint press;
  CgTime anchor; /* the end of the range that a drag leaves where it is */
  gboolean is_dragging;
  CgRange dragged;
};

G_DEFINE_FINAL_TYPE (CgHeapCanvas, cg_heap_canvas, GTK_TYPE_WIDGET)

static const CgViewState *
get_state (CgHeapCanvas *self)
{
  return cg_session_get_state (cg_pane_find_session (self));
}

static const GPtrArray *
get_notes (CgHeapCanvas *self)
{
  return cg_note_map_get_for_ranges (cg_session_get_note_map (cg_pane_find_session (self)));
}

static CgHeapDrawing
lay_out (CgHeapCanvas *self)
{
  return cg_heap_drawing_lay_out (self->chart, gtk_widget_get_width (GTK_WIDGET (self)),
                                  gtk_widget_get_height (GTK_WIDGET (self)));
}

static void
invalidate (CgHeapCanvas *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
paint_chart (gpointer widget, const CgPainter *painter)
{
  CgHeapCanvas *self = widget;
  const CgHeapDrawing drawing = lay_out (self);

  cg_heap_drawing_draw (&drawing, painter, self->selected);
}

static void
draw_over_chart (CgHeapCanvas *self, const CgPainter *painter)
{
  const CgViewState *state = get_state (self);
  const CgHeapDrawing drawing = lay_out (self);

  cg_heap_drawing_draw_choice (&drawing, painter, self->is_dragging ? self->dragged : state->range,
                               state->compare.mode == CG_COMPARE_RANGE ? &state->compare.base_range
                                                                       : NULL);
  cg_axis_draw_notes (&drawing.axis, painter, get_notes (self));
  cg_painter_draw_text (painter,
                        cg_range_is_moment (state->range) ? _ ("Shift+click to compare")
                                                          : _ ("Click or drag to select"),
                        (CgRect){ 12, 0, drawing.axis.left - 16, CG_RULER_HEIGHT - 2 },
                        CG_TEXT_SMALL, painter->theme->dim_text);
}

static void
cg_heap_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgHeapCanvas *self = CG_HEAP_CANVAS (widget);
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                     (float) gtk_widget_get_height (widget));
  CgPainter painter;
  cairo_t *cr;

  if (self->chart == NULL || bounds.size.width == 0 || bounds.size.height == 0)
    return;
  if (self->picture == NULL)
    self->picture = cg_picture_paint_widget (widget, paint_chart);
  gtk_snapshot_append_node (snapshot, self->picture);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cg_painter_init (&painter, cr, cg_get_theme (),
                   pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
  draw_over_chart (self, &painter);
  cg_painter_clear (&painter);
  cairo_destroy (cr);
}

static void
cg_heap_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  invalidate (CG_HEAP_CANVAS (widget));
}

void
cg_heap_canvas_choose (CgHeapCanvas *self, CgRange range)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  cg_view_state_choose_heap_range (state, self->chart, range);
  cg_session_commit (cg_pane_find_session (self), state);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
compare_moments (CgHeapCanvas *self, CgTime one, CgTime other)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  cg_view_state_compare_moments (state, self->chart, one, other);
  cg_session_commit (cg_pane_find_session (self), state);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Snapshots are only known at their own times. */
static CgTime
snap (const CgHeapChart *chart, CgTime time)
{
  const CgId column = cg_heap_chart_find_column (chart, time);

  return column != CG_NONE && chart->log->kind == CG_HEAP_SNAPSHOTS
             ? chart->columns.items[column].moment
             : time;
}

static CgTime
get_peak_time (const CgHeapChart *chart)
{
  return chart->peak != CG_NONE ? chart->columns.items[chart->peak].moment : 0;
}

void
cg_heap_canvas_compare (CgHeapCanvas *self)
{
  const CgRange range = cg_range_limit (get_state (self)->range, self->chart->profile);

  compare_moments (self, snap (self->chart, range.from),
                   cg_range_is_moment (range) ? get_peak_time (self->chart)
                                              : snap (self->chart, range.to - 1));
}

/* A range of snapshots shows one of them, so it grows to take in the nearest. */
static void
choose_stretch (CgHeapCanvas *self, CgRange range)
{
  const CgTime nearest = snap (self->chart, range.from + (range.to - range.from) / 2);

  cg_heap_canvas_choose (self, (CgRange){ MIN (range.from, nearest), MAX (range.to, nearest + 1) });
}

static void
select_function (CgHeapCanvas *self, CgId function)
{
  CgSession *session = cg_pane_find_session (self);
  g_autoptr (CgTarget) target = cg_target_new_for_node (
      cg_analysis_get_own (cg_session_get_analysis (session))->graph, function);

  cg_session_go_to (session, target);
}

static void
click (CgHeapCanvas *self, CgPoint point, GdkModifierType modifiers)
{
  const CgHeapDrawing drawing = lay_out (self);
  const CgRange old = get_state (self)->range;
  const CgNote *note = cg_axis_pick_note (&drawing.axis, get_notes (self), point);
  const CgId function = cg_heap_drawing_pick_name (&drawing, point);
  const CgId column = cg_heap_drawing_pick_column (&drawing, point.x);

  if (function != CG_NONE)
    select_function (self, function);
  else if (note != NULL)
    cg_heap_canvas_choose (self, note->target->range);
  else if (column == CG_NONE || point.x < drawing.axis.left - HANDLE_REACH)
    return;
  else if (modifiers & GDK_SHIFT_MASK)
    compare_moments (self, cg_range_is_moment (old) ? old.from : get_peak_time (self->chart),
                     self->chart->columns.items[column].moment);
  else
    cg_heap_canvas_choose (self, cg_range_for_moment (self->chart->columns.items[column].moment));
}

/* A drag from an end of the range moves that end. */
static void
on_drag_begin (CgHeapCanvas *self, double x, double y)
{
  const CgHeapDrawing drawing = lay_out (self);
  const CgRange old = cg_range_limit (get_state (self)->range, self->chart->profile);
  const gboolean has_ends =
      !cg_range_is_whole (get_state (self)->range) && !cg_range_is_moment (old);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->press = (CgPoint){ x, y };
  if (has_ends && fabs (x - cg_axis_get_x (&drawing.axis, old.to)) <= HANDLE_REACH)
    self->anchor = old.from;
  else if (has_ends && fabs (x - cg_axis_get_x (&drawing.axis, old.from)) <= HANDLE_REACH)
    self->anchor = old.to;
  else
    self->anchor = cg_axis_get_round_time (&drawing.axis, x);
}

static void
on_drag_update (CgHeapCanvas *self, double dx)
{
  CgHeapDrawing drawing;
  CgTime pointed;

  if (self->chart == NULL || (!self->is_dragging && fabs (dx) < DRAG_THRESHOLD))
    return;
  drawing = lay_out (self);
  if (self->press.x < drawing.axis.left - HANDLE_REACH)
    return;
  pointed = cg_axis_get_round_time (&drawing.axis, self->press.x + dx);
  self->dragged = cg_range_fit (
      (CgRange){ MIN (self->anchor, pointed), MAX (self->anchor, pointed) }, self->chart->run);
  self->is_dragging = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (CgHeapCanvas *self, double dx, double dy, GtkEventController *gesture)
{
  on_drag_update (self, dx);
  if (self->is_dragging)
    choose_stretch (self, self->dragged);
  else if (self->chart != NULL && hypot (dx, dy) < DRAG_THRESHOLD)
    click (self, self->press, gtk_event_controller_get_current_event_state (gesture));
  self->is_dragging = FALSE;
}

/* Returns the moment that is a key's step away from @time. */
static CgTime
step_from (const CgHeapChart *chart, CgTime time, int direction)
{
  const CgTime least =
      chart->log->kind == CG_HEAP_SNAPSHOTS ? 1 : MAX (chart->run.to / KEY_STEPS, 1);
  CgId column = cg_heap_chart_find_column (chart, time), before = CG_NONE;

  while (column != before && direction * (chart->columns.items[column].moment - time) < least)
    column = cg_heap_chart_step (chart, before = column, direction);
  return column != CG_NONE ? chart->columns.items[column].moment : time;
}

/* An arrow moves the moment, which starts at the peak. With Shift it moves the end of a range. */
static void
move (CgHeapCanvas *self, int direction, gboolean extends)
{
  const gboolean is_whole = cg_range_is_whole (get_state (self)->range);
  const CgRange old = is_whole ? cg_range_for_moment (get_peak_time (self->chart))
                               : cg_range_limit (get_state (self)->range, self->chart->profile);
  const CgTime time = step_from (self->chart, MAX (old.to - 1, 0), direction);

  if (extends)
    cg_heap_canvas_choose (self, (CgRange){ MIN (old.from, time), MAX (old.from, time) + 1 });
  else
    cg_heap_canvas_choose (self, is_whole ? old : cg_range_for_moment (time));
}

static gboolean
on_key_pressed (CgHeapCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (self->chart == NULL || (modifiers != 0 && modifiers != GDK_SHIFT_MASK))
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move (self, key == GDK_KEY_Left ? -1 : 1, modifiers == GDK_SHIFT_MASK);
  else if (key == GDK_KEY_p)
    cg_heap_canvas_choose (self, cg_range_for_moment (get_peak_time (self->chart)));
  else if (key == GDK_KEY_c)
    cg_heap_canvas_compare (self);
  else if (key == GDK_KEY_Escape && !cg_range_is_whole (get_state (self)->range))
    cg_heap_canvas_choose (self, CG_WHOLE_RUN);
  else
    return FALSE;
  return TRUE;
}

static char *
describe (CgHeapCanvas *self, CgPoint point)
{
  const CgHeapDrawing drawing = lay_out (self);
  const CgNote *note = cg_axis_pick_note (&drawing.axis, get_notes (self), point);
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  if (note == NULL)
    return cg_heap_drawing_describe (&drawing, point);
  g_ptr_array_add (alone, (gpointer) note);
  return cg_notes_extend_description (
      alone, cg_text_for_range (note->target->range, self->chart->profile));
}

static gboolean
cg_heap_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  CgHeapCanvas *self = CG_HEAP_CANVAS (widget);
  g_autofree char *text = self->chart != NULL && !by_keyboard && !self->is_dragging
                              ? describe (self, (CgPoint){ x, y })
                              : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
cg_heap_canvas_set_chart (CgHeapCanvas *self, CgHeapChart *chart)
{
  g_clear_pointer (&self->chart, cg_heap_chart_unref);
  self->chart = chart != NULL ? cg_heap_chart_ref (chart) : NULL;
  self->is_dragging = FALSE;
  gtk_widget_set_can_target (GTK_WIDGET (self), chart != NULL);
  invalidate (self);
}

CgHeapChart *
cg_heap_canvas_get_chart (CgHeapCanvas *self)
{
  return self->chart;
}

void
cg_heap_canvas_set_selected (CgHeapCanvas *self, CgId function)
{
  if (function != self->selected)
    invalidate (self);
  self->selected = function;
}

static void
cg_heap_canvas_finalize (GObject *object)
{
  CgHeapCanvas *self = CG_HEAP_CANVAS (object);

  g_clear_pointer (&self->chart, cg_heap_chart_unref);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  G_OBJECT_CLASS (cg_heap_canvas_parent_class)->finalize (object);
}

static void
cg_heap_canvas_class_init (CgHeapCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_heap_canvas_finalize;
  widget_class->snapshot = cg_heap_canvas_snapshot;
  widget_class->size_allocate = cg_heap_canvas_size_allocate;
  widget_class->query_tooltip = cg_heap_canvas_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("heap-canvas.ui"));
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cg_heap_canvas_init (CgHeapCanvas *self)
{
  self->selected = CG_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, CG_HEAP_DRAWING_HEIGHT);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  cg_picture_watch (GTK_WIDGET (self), G_CALLBACK (invalidate));
}
