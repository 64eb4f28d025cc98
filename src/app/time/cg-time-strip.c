#include "app/time/cg-time-strip.h"

#include "app/cg-widgets.h"
#include "app/memory/cg-heap-strip.h"
#include "app/time/cg-duration-summary.h"
#include "app/time/cg-range-edits.h"
#include "app/time/cg-strip-canvas.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>

/* The longest call takes the middle half of the Timeline page. */
#define CALL_MARGIN 2.0

typedef enum
{
  SELECT_RANGE,
  CLEAR_RANGE,
  COMPARE_REST,
  COMPARE_RANGE,
  LONGEST_CALL,
  N_ACTIONS,
} Action;

struct _CgTimeStrip
{
  CgPane parent_instance;

  CgHeapStrip *heap_strip;
  GtkWidget *content;
  CgStripCanvas *canvas;
  GtkScrollbar *scrollbar;
  GtkWidget *bar;
  GtkWidget *range_controls;
  GtkLabel *range_label;
  CgDurationSummary *durations;

  GSimpleAction *actions[N_ACTIONS];
  CgJob job;
  /* What the latest scene was asked for */
  CgFigures *figures;
  CgStripSettings settings;
};

typedef struct
{
  CgAnalysis *analysis;
  CgStripSettings settings;
  CgStripScene *previous; /* may be NULL */
} Request;

G_DEFINE_FINAL_TYPE (CgTimeStrip, cg_time_strip, CG_TYPE_PANE)

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
  g_clear_pointer (&request->previous, cg_strip_scene_unref);
}

static gpointer
make_scene (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return cg_strip_scene_new (request->analysis, request->settings, request->previous);
}

static void
on_scene_made (gpointer owner, gpointer scene, const GError *error)
{
  cg_strip_canvas_set_scene (CG_TIME_STRIP (owner)->canvas, scene);
}

/* Until the user selects a function, highlighting the program's entry would colour everything. */
static CgId
find_highlighted (CgSession *session)
{
  return cg_target_find_node (
      cg_session_get_state (session)->selected,
      cg_analysis_get_own (cg_session_get_analysis (session))->whole->graph);
}

static void
request_scene (CgTimeStrip *self)
{
  static const CgJobKind kind = { make_scene, on_scene_made, free_request,
                                  (GDestroyNotify) cg_strip_scene_unref };
  CgSession *session = cg_pane_find_session (self);
  CgAnalysis *analysis = cg_session_get_analysis (session);
  CgFigures *figures = cg_analysis_get_own (analysis)->whole;
  Request request = { analysis,
                      { find_highlighted (session),
                        gtk_widget_get_width (GTK_WIDGET (self->canvas)),
                        cg_strip_canvas_is_expanded (self->canvas) },
                      cg_strip_canvas_get_scene (self->canvas) };

  if (!cg_profile_has_times (analysis->profile) || request.settings.width == 0
      || (figures == self->figures && request.settings.node == self->settings.node
          && request.settings.width == self->settings.width
          && request.settings.is_expanded == self->settings.is_expanded))
    return;
  g_clear_pointer (&self->figures, cg_figures_unref);
  self->figures = cg_figures_ref (figures);
  self->settings = request.settings;
  cg_analysis_ref (analysis);
  if (request.previous != NULL)
    cg_strip_scene_ref (request.previous);
  cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
}

static void
enable_longest_call (CgTimeStrip *self)
{
  g_simple_action_set_enabled (self->actions[LONGEST_CALL],
                               cg_duration_summary_get (self->durations)->n_calls > 0
                                   && gtk_widget_get_visible (self->bar)
                                   && gtk_widget_get_visible (self->content));
}

static void
show_range (CgTimeStrip *self, const CgAnalysis *analysis)
{
  const CgRange range = cg_range_limit (analysis->scope.range, analysis->profile);
  const gboolean has_range = !cg_range_is_whole (analysis->scope.range);
  g_autofree char *ends = cg_text_for_range (range, analysis->profile);
  g_autofree char *length = cg_text_for_duration (range.to - range.from);
  g_autofree char *text = g_strdup_printf ("%s (%s)", ends, length);

  gtk_label_set_text (self->range_label, text);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      has_range ? text : _ ("The arrow keys select a range of time"), -1);
  gtk_widget_set_visible (self->range_controls, has_range);
  gtk_widget_set_visible (self->bar, has_range || cg_profile_is_traced (analysis->profile));
  g_simple_action_set_enabled (self->actions[SELECT_RANGE],
                               cg_profile_has_axis (analysis->profile));
  g_simple_action_set_enabled (self->actions[CLEAR_RANGE], has_range);
  g_simple_action_set_enabled (self->actions[COMPARE_REST],
                               has_range && analysis->state->compare.mode != CG_COMPARE_REST);
  g_simple_action_set_enabled (self->actions[COMPARE_RANGE], has_range);
  enable_longest_call (self);
}

static void
cg_time_strip_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgTimeStrip *self = CG_TIME_STRIP (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);

  if (change & CG_CHANGE_PROFILE)
    {
      cg_job_cancel (&self->job);
      g_clear_pointer (&self->figures, cg_figures_unref);
      cg_strip_canvas_set_scene (self->canvas, NULL);
      gtk_widget_set_visible (self->content, cg_profile_has_times (analysis->profile));
      gtk_widget_set_size_request (GTK_WIDGET (self->canvas), -1,
                                   (int) cg_strip_measure (analysis->profile));
    }
  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    show_range (self, analysis);
  request_scene (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static CgRange
get_run (CgTimeStrip *self)
{
  return cg_range_limit (CG_WHOLE_RUN,
                         cg_session_get_analysis (cg_pane_find_session (self))->profile);
}

/* The range so far becomes the base, and the stretch beside it the range, ready to be moved. */
static void
compare_with_neighbour (CgViewState *state, CgRange run)
{
  const CgRange base = { state->range.from, MIN (state->range.to, run.to) };
  const CgTime length = base.to - base.from;

  cg_view_state_set_range (state,
                           run.to - base.to >= MIN (length, base.from)
                               ? (CgRange){ base.to, base.to + MIN (length, run.to - base.to) }
                               : (CgRange){ MAX (base.from - length, 0), base.from },
                           run);
  cg_view_state_compare_range (state, &base);
}

static void
show_longest_call (CgTimeStrip *self, CgViewState *state)
{
  const CgDurations *durations = cg_duration_summary_get (self->durations);
  const CgRange call = { durations->longest_start,
                         durations->longest_start + MAX (durations->longest, 1) };

  state->timeline = cg_range_zoom (call, CALL_MARGIN, 0.5, get_run (self));
  state->page = CG_PAGE_TIMELINE;
}

static void
on_activated (CgTimeStrip *self, GVariant *parameter, GSimpleAction *action)
{
  CgSession *session = cg_pane_find_session (self);
  CgViewState *state;

  if ((action == self->actions[SELECT_RANGE] && cg_heap_strip_focus (self->heap_strip))
      || (action == self->actions[CLEAR_RANGE] && cg_heap_strip_clear_range (self->heap_strip)))
    return;
  state = cg_session_edit (session);
  if (action == self->actions[CLEAR_RANGE])
    cg_view_state_set_range (state, CG_WHOLE_RUN, get_run (self));
  else if (action == self->actions[COMPARE_REST])
    cg_view_state_compare_range (state, NULL);
  else if (action == self->actions[COMPARE_RANGE])
    compare_with_neighbour (state, get_run (self));
  else if (action == self->actions[LONGEST_CALL])
    show_longest_call (self, state);
  if (action != self->actions[LONGEST_CALL])
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  cg_session_commit (session, state);
}

void
cg_time_strip_add_actions (CgTimeStrip *self, GActionMap *map)
{
  for (Action action = 0; action < N_ACTIONS; action++)
    g_action_map_add_action (map, G_ACTION (self->actions[action]));
}

static void
cg_time_strip_finalize (GObject *object)
{
  CgTimeStrip *self = CG_TIME_STRIP (object);

  for (Action action = 0; action < N_ACTIONS; action++)
    g_object_unref (self->actions[action]);
  g_clear_pointer (&self->figures, cg_figures_unref);
  G_OBJECT_CLASS (cg_time_strip_parent_class)->finalize (object);
}

static void
cg_time_strip_class_init (CgTimeStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_time_strip_finalize;
  CG_PANE_CLASS (klass)->update = cg_time_strip_update;
  g_type_ensure (CG_TYPE_HEAP_STRIP);
  g_type_ensure (CG_TYPE_STRIP_CANVAS);
  g_type_ensure (CG_TYPE_DURATION_SUMMARY);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("time-strip.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, heap_strip);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, content);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, canvas);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, bar);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, range_controls);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, range_label);
  gtk_widget_class_bind_template_child (widget_class, CgTimeStrip, durations);
  gtk_widget_class_bind_template_callback (widget_class, request_scene);
  gtk_widget_class_bind_template_callback (widget_class, enable_longest_call);
}

static void
cg_time_strip_init (CgTimeStrip *self)
{
  static const char *const names[N_ACTIONS] = { "select-range", "clear-range", "compare-rest",
                                                "compare-range", "longest-call" };

  gtk_widget_init_template (GTK_WIDGET (self));
  cg_scrollbar_attach (self->scrollbar, cg_strip_canvas_get_adjustment (self->canvas));
  for (Action action = 0; action < N_ACTIONS; action++)
    {
      self->actions[action] = g_simple_action_new (names[action], NULL);
      g_simple_action_set_enabled (self->actions[action], FALSE);
      g_signal_connect_object (self->actions[action], "activate", G_CALLBACK (on_activated), self,
                               G_CONNECT_SWAPPED);
    }
  cg_pane_own_job (self, &self->job);
}
